#!/bin/sh
# Installs Petrilab with its icon, its launcher and the file type of handouts, or removes them. Saved work is never touched.
# Usage: install.sh [--remove] [PREFIX]
set -eu

action=install
if [ "${1:-}" = --remove ]; then
	action=remove
	shift
fi
if [ "$(id -u)" = 0 ]; then prefix=${1:-/usr/local}; else prefix=${1:-$HOME/.local}; fi
case $prefix in
/*) ;;
\~/*) prefix=$HOME/${prefix#??} ;;
*) prefix=$PWD/$prefix ;;
esac

root=${DESTDIR:-}$prefix
program=$root/bin/petrilab
icon=$root/share/icons/hicolor/256x256/apps/petrilab.png
launcher=$root/share/applications/petrilab.desktop
file_type=$root/share/mime/packages/petrilab.xml

# A package manager, which is what sets DESTDIR, updates these lists itself.
tell_the_desktop() {
	[ -z "${DESTDIR:-}" ] && [ -d "${file_type%/*}" ] || return 0
	update-mime-database "$root/share/mime" >/dev/null 2>&1 && update-desktop-database "${launcher%/*}" 2>/dev/null
}

if [ $action = remove ]; then
	rm -f "$program" "$icon" "$launcher" "$file_type"
	tell_the_desktop || true
	echo "Removed Petrilab from $prefix. The library is still where it was."
	exit
fi

here=$(dirname "$0")
mkdir -p "${program%/*}" "${icon%/*}" "${launcher%/*}" "${file_type%/*}"
install -m 755 "$here/petrilab" "$program"
install -m 644 "$here/petrilab.png" "$icon"
# The launcher gives the whole path, as the desktop's PATH may lack the folder.
quoted=$(printf '%s' "$prefix/bin/petrilab" | sed -e 's/\\/\\\\\\\\/g' -e 's/["`$]/\\\\&/g' -e 's/%/%%/g')
{
	grep -v '^Exec=' "$here/petrilab.desktop"
	printf 'Exec="%s" %%f\n' "$quoted"
} >"$launcher"
chmod 644 "$launcher"
install -m 644 "$here/petrilab.xml" "$file_type"
tell_the_desktop || echo "A double click will open handouts once shared-mime-info and desktop-file-utils are installed, and this is run again."
echo "Installed $prefix/bin/petrilab, with its launcher."
