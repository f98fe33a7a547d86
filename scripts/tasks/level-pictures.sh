# Build the four levels of docs/rocks.md with the commands that it shows, and render them in Blender.
need_packages blender python3-numpy imagemagick
build_preset release quarry

repository=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp examples/blockouts/*.obj "$work"
cd "$work"

sed -n '/^## Four levels/,/^## What/p' "$repository/docs/rocks.md" | sed -n '/^```sh/,/^```/{/^```/!p}' >levels.sh
PATH=$repository/build:$PATH bash -e levels.sh
blender -b --python-exit-code 1 --python "$repository/scripts/render_levels.py" -- 20 canyon pass beach mobile
montage canyon.png pass.png beach.png mobile.png -tile 2x -geometry +0+0 -strip -quality 86 \
    "$repository/docs/pictures/levels.jpg"
