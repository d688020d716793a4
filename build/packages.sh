#!/usr/bin/env bash
# Installs the system packages that are missing to build Kosmo, to build and test it, or to pack it.
# Without apt it prints the command that would, and fails.
set -euo pipefail

purpose=${1:?usage: packages.sh build|test|deb|zip}

# Each line: how to tell that it is there, then its package for apt, dnf and pacman.
to_build='
cc                 build-essential        gcc                     base-devel
pkg-config         pkg-config             pkgconf-pkg-config      pkgconf
lib:gtk+-3.0       libgtk-3-dev           gtk3-devel              gtk3
lib:webkit2gtk-4.1 libwebkit2gtk-4.1-dev  webkit2gtk4.1-devel     webkit2gtk-4.1
xdg-open           xdg-utils              xdg-utils               xdg-utils
git                git                    git                     git'
to_test='
Xvfb               xvfb                   xorg-x11-server-Xvfb    xorg-server-xvfb
openbox            openbox                openbox                 openbox
xdotool            xdotool                xdotool                 xdotool
xclip              xclip                  xclip                   xclip
wmctrl             wmctrl                 wmctrl                  wmctrl
xprop              x11-utils              xprop                   xorg-xprop
xwininfo           x11-utils              xwininfo                xorg-xwininfo
dbus-daemon        dbus-daemon            dbus-daemon             dbus
import             imagemagick            ImageMagick             imagemagick
WebKitWebDriver    webkit2gtk-driver      webkitgtk6.0            webkitgtk-6.0
font:DejaVu        fonts-dejavu-core      dejavu-sans-fonts       ttf-dejavu'
to_deb='
dpkg-shlibdeps     dpkg-dev               dpkg-dev                dpkg'
to_zip='
zip                zip                    zip                     zip'

present() {
	case $1 in
	lib:*) pkg-config --exists "${1#lib:}" ;;
	font:*) [[ $(fc-list) == *"${1#font:}"* ]] ;;
	*) command -v "$1" ;;
	esac >/dev/null 2>&1
}

fail() {
	printf 'Kosmo needs some system packages. Install them, then run this again:\n\n  %s\n\n' "$*" >&2
	exit 1
}

case $(uname -s) in
Linux) ;;
Darwin)
	xcode-select -p >/dev/null 2>&1 || fail xcode-select --install
	exit
	;;
*) exit ;;
esac

case $purpose in
test) wanted=$to_build$to_test ;;
deb) wanted=$to_deb ;;
zip) wanted=$to_zip ;;
*) wanted=$to_build ;;
esac

apt=() dnf=() pacman=()
while read -r probe for_apt for_dnf for_pacman; do
	if [[ -n $probe ]] && ! present "$probe"; then
		apt+=("$for_apt") dnf+=("$for_dnf") pacman+=("$for_pacman")
	fi
done <<<"$wanted"

if ((${#apt[@]} == 0)); then
	exit
elif present apt-get; then
	as_root=()
	if ((EUID != 0)); then
		present sudo || fail "su -c 'apt-get update && apt-get install ${apt[*]}'"
		as_root=(sudo)
	fi
	echo "Installing with ${as_root[*]:+sudo }apt-get: ${apt[*]}"
	"${as_root[@]}" apt-get update -qq
	"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${apt[@]}"
elif present dnf; then
	fail sudo dnf install "${dnf[@]}"
elif present pacman; then
	fail sudo pacman -S --needed "${pacman[@]}"
else
	fail "your system's equivalents of Debian's ${apt[*]}"
fi
