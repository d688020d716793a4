#!/usr/bin/env bash
# Packs the built programs as a .deb, which depends on the libraries of the system that built them.
set -euo pipefail
umask 022

version=${1:?usage: deb.sh VERSION FOLDER}
folder=${2:?usage: deb.sh VERSION FOLDER}

if ! command -v apt-get >/dev/null; then
	echo 'A .deb is made on Debian or Ubuntu. Here, use: make install' >&2
	exit 1
fi
build/packages.sh deb

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/kosmo
DESTDIR=$root PREFIX=/usr build/install.sh install
mkdir -p "$root/DEBIAN" "$root/usr/share/doc/kosmo" "$folder"
install -m 644 docs/*.md "$root/usr/share/doc/kosmo"

# The format wants a maintainer: whoever git says is building or, failing that, made the last commit.
maintainer() {
	local name email
	if name=$(git config user.name) && email=$(git config user.email); then
		echo "Maintainer: $name <$email>"
	else
		git log -1 --format='Maintainer: %an <%ae>' || true
	fi
}

touch "$work/debian/control" # dpkg-shlibdeps runs only where there is one
libraries=$(cd "$work" && dpkg-shlibdeps -O "$root/usr/bin/kosmo-desktop")
size=$(du -sk --apparent-size "$root/usr" | cut -f1)
{
	echo 'Package: kosmo'
	maintainer
	cat <<-END
		Version: $version
		Architecture: $(dpkg --print-architecture)
		Installed-Size: $size
		Depends: ${libraries#shlibs:Depends=}, bash (>= 5), ca-certificates, git, xdg-utils
		Section: devel
		Priority: optional
		Description: desktop AI assistant that works on your project
		 Kosmo reads and edits a project's files and runs commands in it, with a model
		 on your computer or at a provider. It has a window and a command, kosmo.
	END
} >"$root/DEBIAN/control"
(cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)

dpkg-deb --root-owner-group -z3 --build "$root" "$folder"
