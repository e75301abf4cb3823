#!/bin/sh
# Installs Petrilab with its icon and launcher, or removes them. Saved work is never touched.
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

if [ $action = remove ]; then
	rm -f "$program" "$icon" "$launcher"
	echo "Removed Petrilab from $prefix. The library is still where it was."
	exit
fi

here=$(dirname "$0")
mkdir -p "${program%/*}" "${icon%/*}" "${launcher%/*}"
install -m 755 "$here/petrilab" "$program"
install -m 644 "$here/petrilab.png" "$icon"
# The launcher gives the whole path, as the desktop's PATH may lack the folder.
quoted=$(printf '%s' "$prefix/bin/petrilab" | sed -e 's/\\/\\\\\\\\/g' -e 's/["`$]/\\\\&/g' -e 's/%/%%/g')
{
	grep -v '^Exec=' "$here/petrilab.desktop"
	printf 'Exec="%s" %%f\n' "$quoted"
} >"$launcher"
chmod 644 "$launcher"
echo "Installed $prefix/bin/petrilab, with its launcher."
