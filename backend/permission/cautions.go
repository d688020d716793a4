package permission

import (
	"slices"
	"strings"

	"kosmo/backend/conversation"
)

// cautionedPrograms are never remembered, whatever their arguments. A * stands for any text.
var cautionedPrograms = []struct {
	why   conversation.Caution
	names string
}{
	{conversation.Privileged, "sudo sudoedit sudo-rs su doas pkexec run0 runuser runas gsudo gosu su-exec setpriv sg newgrp chroot nsenter"},
	{conversation.Destructive, `dd dcfldd ddrescue mkfs mkfs.* mke2fs mkdosfs mkntfs mkswap newfs newfs_* shred srm wipe wipefs
		blkdiscard fdisk sfdisk cfdisk gdisk sgdisk parted diskpart diskutil cryptsetup lvremove vgremove pvremove
		truncate rimraf del-cli`},
	{conversation.SystemChange, `kill pkill killall killall5 skill xkill taskkill kill-port systemctl systemd-run service launchctl
		loginctl hostnamectl timedatectl rc-service update-rc.d update-alternatives telinit shutdown reboot halt poweroff
		mount umount swapon swapoff modprobe insmod rmmod sysctl iptables ip6tables nft ufw firewall-cmd crontab at useradd
		userdel usermod adduser deluser groupadd groupdel groupmod passwd chpasswd chsh visudo chattr setcap csrutil nvram
		reg sc schtasks setx icacls takeown`},
}

// trigger lists the options and operands that make a command one that is never remembered.
type trigger struct {
	why  conversation.Caution
	when string
}

const installs = "install reinstall remove uninstall purge erase upgrade dist-upgrade full-upgrade autoremove add del"

var triggers = map[string]trigger{
	"rm":      {conversation.Destructive, "-r -R --recursive --no-preserve-root"},
	"find":    {conversation.Destructive, "-delete"},
	"rsync":   {conversation.Destructive, "--delete --delete-before --delete-during --delete-delay --delete-after --delete-excluded --remove-source-files"},
	"tar":     {conversation.Destructive, "--remove-files --recursive-unlink"},
	"docker":  {conversation.Destructive, "prune"},
	"podman":  {conversation.Destructive, "prune"},
	"chmod":   {conversation.SystemChange, "-R --recursive"},
	"chown":   {conversation.SystemChange, "-R --recursive"},
	"chgrp":   {conversation.SystemChange, "-R --recursive"},
	"chcon":   {conversation.SystemChange, "-R --recursive"},
	"chflags": {conversation.SystemChange, "-R"},
	"setfacl": {conversation.SystemChange, "-R --recursive"},
	"fuser":   {conversation.SystemChange, "-k --kill"},
	"apt":     {conversation.SystemChange, installs},
	"apt-get": {conversation.SystemChange, installs},
	"apk":     {conversation.SystemChange, installs},
	"brew":    {conversation.SystemChange, installs + " services"},
	"dnf":     {conversation.SystemChange, installs + " update"},
	"yum":     {conversation.SystemChange, installs + " update"},
	"snap":    {conversation.SystemChange, installs},
	"zypper":  {conversation.SystemChange, installs + " in rm up"},
	"dpkg":    {conversation.SystemChange, "-i -r -P --install --remove --purge"},
	"pacman":  {conversation.SystemChange, "-S -R -U --sync --remove --upgrade"},
}

func (t trigger) judge(args []word) conversation.Caution {
	switch {
	case hasOption(args, t.when) || mentions(args, t.when):
		return t.why
	case slices.ContainsFunc(args, isUnknown): // it may turn out to be a trigger
		return conversation.Dynamic
	}
	return ""
}

// cautionOf says why a program other than git, with these arguments, is never remembered.
func cautionOf(name string, args []word) conversation.Caution {
	for _, programs := range cautionedPrograms {
		if matchesAny(programs.names, name) {
			return programs.why
		}
	}
	if name == "rm" && slices.ContainsFunc(args, isSweeping) {
		return conversation.Destructive
	}
	if t, ok := triggers[name]; ok {
		return t.judge(args)
	}
	return ""
}

// isSweeping reports whether a word may stand for any file at all.
func isSweeping(w word) bool {
	return w.unknown || w.pattern && strings.Trim(w.value[strings.LastIndex(w.value, "/")+1:], "*?.") == ""
}

// isCautioned reports whether some use of a program is never remembered.
func isCautioned(name string) bool {
	_, triggered := triggers[name]
	return triggered || name == "git" || cautionOf(name, nil) != ""
}
