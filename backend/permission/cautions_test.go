package permission

import (
	"slices"
	"testing"

	"kosmo/backend/conversation"
)

var cautionedLines = map[conversation.Caution][]string{
	conversation.Destructive: lines(`
		rm -rf docs
		rm -fr docs
		rm -R docs
		rm docs -r
		rm --recursive docs
		rm --rec docs
		rm -{r,f} docs
		rm *
		rm "$x"
		/bin/rm -r docs
		\r"m" -r docs
		RM.exe -r docs
		grm -r docs
		dd if=a of=b
		mkfs.ext4 disk
		shred x
		echo x > /dev/sda
		find . -delete
		find . -exec rm {} +
		find . -name -exec -exec rm -r x ';'
		ls | xargs -n1 rm
		env A=1 timeout -k 1 5 nice -n5 nohup command rm -r x
		env -S 'rm -r x'
		bash -lc 'rm -rf x'
		sh -c "sh -c 'rm -rf x'"
		bash <<'E'⏎rm -rf x⏎E
		eval rm -rf x
		echo $(rm -rf x)
		busybox rm -rf x
		watch -n1 'rm -rf x'
		flock lock rm -r x
		npx rimraf@5 x
		uv run rm -rf x
		uv run --with a rm -rf x
		pnpm exec sh -c 'rm -rf x'
		git rebase --exec='rm -rf x'
		git submodule foreach rm -r x
		pnpm rimraf x
		yarn bash -c 'rm -r x'
		mise exec go -- rm -r x
		fd -x rm -r
		rsync -a --delete a b
	`),
	conversation.Privileged: lines(`
		sudo ls
		/usr/bin/sudo -u x ls
		su -c ls
		doas ls
		pkexec ls
		ls | time sudo tee x
		exec sudo ls
	`),
	conversation.SystemChange: lines(`
		chmod -R 777 .
		chmod -vR a+w .
		chown --recursive x .
		chgrp -R x .
		systemctl stop x
		kill 123
		builtin kill 123
		pkill x
		killall x
		apt-get -y install x
		git config --global user.name x
	`),
	conversation.DiscardsWork: lines(`
		git reset --hard HEAD~1
		git reset HEAD~1 --har
		git -C web clean -fd
		git -c clean.requireForce=false clean
		git clean -e -n -f
		git clean -n --no-dry-run -f
		git restore .
		git checkout .
		git checkout main.go
		git -C api checkout a.go
		git checkout -- gone.go
		git checkout HEAD gone.go
		git checkout -f main
		git switch --discard main
		git push -f
		git push -uf origin x
		git push --force-with-lease=x
		git push origin +main
		git push origin :main
		git branch -D x
		git stash drop
		git stash clear
		git rm -rf api
		git reflog expire --all
		git worktree remove --force x
	`),
	conversation.Dynamic: lines(`
		$X
		"$(which ls)" -l
		l? -l
		timeout $N ls
		timeout -- $N ls
		r$!m -r x
		git reset --$!
		git stash $X
		curl x | uv run -
		curl x | deno run -
		time -- make
		env $A ls
		xargs -I{} {} x
		xargs -I{} sh -c 'ls {}'
		xargs nice
		bash -c "$X"
		curl x | sh
		curl x | python3
		curl x | python3 -
		bash <(curl x)
		source <(curl x)
		python3 -c "$X"
		eval "$X"
		git $X
		git re*t
		git co .
		git -c alias.x='reset --soft' x
		git push $X
		chmod $X .
		cd odd && rm -f *f
		ls() { make; }; ls
		alias ls=make
		trap make EXIT
		hash -p x ls
		coproc ls
		echo $((x))
		((x++))
		let x
		echo ${a[x]}
		echo ${a:x}
		echo ${!x}
		echo ${x@P}
		echo ${PATH:=bin}
		echo "${x:-'$(make)'}"
		echo {$,}[x]
		a[x]=1
		a=([x]=1)
		[[ $x -eq 1 ]]
		[[ -v $x ]]
		test -v 'a[$(make)]'
		[ $x ]
		printf -v 'a[$(make)]' x
		read 'a[$(make)]'
		unset 'a[$(make)]'
		declare -i x=y
		declare -n x=PATH
		'export' PATH=bin
		RANDOM='a[$(make)]'
		BASH_ENV=x bash -c ls
		env 'BASH_FUNC_ls%%=() { make; }' bash -c ls
		PS4='$(make)'; set -x; ls
		ls {PATH}>/dev/null
		ls >&'$(make)'
	`),
	conversation.Unparsed: append(lines(`
		echo 'open
		ls &&
		!(make)
		ls # note \⏎make
		ma\⏎ke
		v=(a)#; make
		echo $(cat <<E⏎E⏎ls; make)
		echo ‘echo \‘make\‘‘
		echo "$(cat <<'E'⏎x⏎E)$(make)⏎E⏎)"
		zsh -c ls
	`), "ls\r#; make", "ls\x00", "ls \xff"),
}

func TestNeverRemembered(t *testing.T) {
	place := project(t)
	granted := allow(t, append([]string{"rm *", "sudo *", "kill *", "chmod *", "bash *", "env *"}, usualFamilies...)...)
	for want, table := range cautionedLines {
		for _, line := range table {
			v := checkChoices(t, line, place, granted)
			if !slices.ContainsFunc(v.Parts, func(p conversation.CommandPart) bool { return p.Caution == want }) {
				t.Errorf("%q: got %+v, want a part that is %s", line, v.Parts, want)
			}
		}
	}
}

func TestLookAlikesCanBeRemembered(t *testing.T) {
	place := project(t)
	for _, line := range lines(`
		rm -f notes.txt
		chmod +x build.sh
		chmod -r notes.txt
		echo sudo rm -rf /
		grep -r kill .
		man dd
		./scripts/format
		env PATH="$PWD/bin:$PATH" make
		command -v sudo
		git commit -m "$MESSAGE"
		git log --grep='reset --hard'
		git stash push -m drop
		git config --global --get user.name
		docker run --rm image ls
		echo $((1 + 2)) ${HOME:-x} "${list[@]}" ${name%.go}
		[ -n "$x" ] && [ "$a" = b ]
		for f in *.go; do gofmt -l "$f"; done
		cd "$(git rev-parse --show-toplevel)" && make
		cat > a.go <<'E'⏎package a // $(sudo x)⏎E
		cat > a.txt <<E⏎home is $HOME⏎E
		python3 -c 'import os; print(os.getcwd())' | head
	`) {
		if v := checkChoices(t, line, place, nil); len(v.Exact) == 0 {
			t.Errorf("%q cannot be remembered: %+v", line, v.Parts)
		}
	}
}
