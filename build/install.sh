#!/usr/bin/env bash
# Puts the built programs, and on Linux the desktop entry and icons, under $DESTDIR$PREFIX, or takes them away.
set -euo pipefail
umask 022

prefix=${PREFIX:-$HOME/.local}
case $prefix in
/*) ;;
\~ | \~/*) prefix=$HOME${prefix:1} ;; # not every shell expands PREFIX=~/folder
*) prefix=$PWD/$prefix ;;
esac
prefix=${prefix%/}
root=${DESTDIR:-}$prefix
icons=$root/share/icons/hicolor

# each_file ACTION runs ACTION MODE SOURCE TARGET for all that is installed.
each_file() {
	"$1" 755 build/bin/kosmo "$root/bin/kosmo"
	"$1" 755 build/bin/kosmo-desktop "$root/bin/kosmo-desktop"
	if [[ $(uname -s) != Linux ]]; then return; fi
	"$1" 644 <(desktop_entry) "$root/share/applications/kosmo.desktop"
	"$1" 644 build/appicon.png "$icons/512x512/apps/kosmo.png"
	"$1" 644 build/appicon.svg "$icons/scalable/apps/kosmo.svg"
	touch -c "$icons" # so that a cache of the folder counts as stale
}

# The entry has the program's whole path, since a desktop's PATH often lacks ~/.local/bin.
desktop_entry() {
	local program=$prefix/bin/kosmo-desktop
	if [[ $program == *[^[:alnum:]/._-]* ]]; then
		program=\"$(sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g' <<<"$program")\"
	fi
	printf '%s\nExec=%s\n' "$(<build/kosmo.desktop)" "$program"
}

put() {
	mkdir -p "${3%/*}"
	install -m "$1" "$2" "$3"
}

remove() { rm -f "$3"; }

case ${1:-} in
install)
	each_file put
	if [[ -n ${DESTDIR:-} ]]; then exit; fi
	echo "Kosmo is installed in $prefix."
	if [[ :$PATH: != *":$prefix/bin:"* ]]; then echo "Add $prefix/bin to your PATH to use the kosmo command."; fi
	;;
uninstall)
	if [[ ! -e $root/bin/kosmo ]]; then echo "There is no $root/bin/kosmo. Is PREFIX the one that you installed with?" >&2; fi
	each_file remove
	;;
*)
	echo 'usage: install.sh install|uninstall' >&2
	exit 2
	;;
esac
