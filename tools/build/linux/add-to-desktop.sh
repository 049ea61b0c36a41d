#!/bin/sh
# Puts Take 0 in this user's menu, and opens .note files with it. Run it again after moving the folder.
set -eu
here=$(cd "$(dirname "$(readlink -f "$0")")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
icons=$data/icons/hicolor/256x256/apps
programs="take0-play take0-make take0-config"

add() {
    mkdir -p "$data/applications" "$data/mime/packages" "$icons"
    cp "$here/desktop/take0.png" "$icons"
    cp "$here/desktop/take0.xml" "$data/mime/packages"
    # An entry escapes a quoted argument, then the whole line again, and doubles the per cent sign.
    folder=$(printf %s "$here" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    for program in $programs; do
        while IFS= read -r line; do
            case $line in
                # GLib looks for the program before it reads the per cent signs, so nice starts it, at no cost.
                Exec=*) printf 'Exec=nice -n 0 "%s/%s"%s\n' "$folder" "$program" "${line#Exec="$program"}" ;;
                *) printf '%s\n' "$line" ;;
            esac
        done <"$here/desktop/$program.desktop" >"$data/applications/$program.desktop"
    done
    if command -v xdg-mime >/dev/null; then
        mkdir -p "${XDG_CONFIG_HOME:-$HOME/.config}"
        xdg-mime default take0-play.desktop application/x-take0-chart
    fi
    echo "Take 0 is in your menu, and opens .note files."
}

remove() {
    rm -f "$icons/take0.png" "$data/mime/packages/take0.xml"
    for program in $programs; do
        rm -f "$data/applications/$program.desktop"
    done
    echo "Take 0 is out of your menu. Your scores and songs are kept."
}

case ${1-} in
    "") add ;;
    --remove) remove ;;
    *) echo "usage: $0 [--remove]" >&2; exit 2 ;;
esac
# A desktop that lacks these tools keeps no such lists.
update-mime-database "$data/mime" >/dev/null 2>&1 || true
update-desktop-database "$data/applications" >/dev/null 2>&1 || true
