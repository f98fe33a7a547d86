# Make every picture of the docs and the studio again.
need_packages imagemagick "${test_packages[@]}"
need_demo_figure
build_preset release quarry

repository=$PWD
man=$repository/$demo_figure
pictures=$repository/docs/pictures
dark='#0c0c0e'
light='#e9e9ec'
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$pictures"
cd "$work"

quarry() {
    "$repository/build/quarry" "$@" --quiet
}

# shoot SCENE PICTURE SIZE [FLAG...]
shoot() {
    quarry render "$1" -o "$2" --size "$3" --background "$dark" --pointer -0.45,0.1 --time 14 "${@:4}"
}

# sheet NAME COLUMNS LARGEST-SIZE PICTURE...; a picture may follow -label TEXT.
sheet() {
    echo "Making docs/pictures/$1.jpg" >&2
    montage -font DejaVu-Sans -pointsize 20 -fill '#d8d4cc' -background "$dark" "${@:4}" \
        -resize "$3" -tile "$2x" -geometry +0+0 -strip -quality 88 "$pictures/$1.jpg"
}

# Drawn at twice their size, which smooths what multisampling leaves.
quarry statue "$man" -o site/ --explain why/ --title "Cracked marble"
quarry meadow -o meadow.glb
shoot meadow.glb meadow.png 3200x1800
sheet meadow 1 1600x900 meadow.png
sheet landmarks 1 '1400x900>' why/landmarks.png

stages=()
for damage in 0 0.25 0.5 1; do
    shoot site/scene.glb "damage-$damage.png" 900x900 --damage "$damage"
    stages+=(-label "$damage" "damage-$damage.png")
done
sheet damage 4 450x450 "${stages[@]}"

echo "Making docs/pictures/breaking.webp" >&2
shoot site/scene.glb breaking.webp 480x480 --damage 0,1 --loop --seconds 8 --fps 12 --quality 55
cp breaking.webp "$pictures/"

quarry statue "$man" -o traced.glb --concept "$repository/examples/concept.jpg"
quarry statue "$man" -o scan.glb --cracks scan --marble why/stone.png
quarry statue "$man" -o cells.glb --cracks cells
cp site/scene.glb fractures.glb
techniques=()
for cracks in fractures traced scan cells; do
    shoot "$cracks.glb" "$cracks.png" 1200x1400 --zoom 1.25
    techniques+=(-label "$cracks" "$cracks.png")
done
sheet cracks 4 450x525 "${techniques[@]}"

quarry trace "$man" "$repository/examples/concept.jpg" -o masks.png
shoot traced.glb traced.png 1200x1200
sheet tracing 3 560x560 -label concept "$repository/examples/concept.jpg" -label masks masks.png \
    -label statue traced.png

quarry marble why/stone.png -o stone/ --explain marks/
sheet marble 3 500x500 -label colour why/stone.png -label marks marks/scan-marks.png \
    -label cracks stone/cracks.png

on_dark=()
on_light=()
for movement in drift bursts smoke shards; do
    quarry statue "$man" -o moving.glb --particles "$movement"
    shoot moving.glb "$movement-dark.png" 900x900 --time 15.5 --zoom 1.7 --center -0.35,0.2
    shoot moving.glb "$movement-light.png" 900x900 --time 15.5 --zoom 1.7 --center -0.35,0.2 \
        --theme light --background "$light"
    on_dark+=(-label "$movement" "$movement-dark.png")
    on_light+=(-label '' "$movement-light.png")
done
sheet particles 4 450x450 "${on_dark[@]}" "${on_light[@]}"

quarry rock --count 15 --preset boulder,slab,river,crag,sandstone -o pack/
sheet rocks 1 '1400x1400>' pack/contact-sheet.png

source "$repository/scripts/look_pictures.sh"
(cd "$repository" && build_preset release studio_page)
quarry studio -o studio/

node "$repository/scripts/picture_inputs.mjs" "$man"
quarry clean shell.obj -o solid.ply --explain cut/
sheet clean 1 '1200x700>' cut/cutaway-before.png cut/cutaway-after.png
convert desktop.png -background '#26262b' -gravity east -splice 24x0 \( phone.png -resize x900 \) \
    +append page.png
sheet page 1 '1600x900>' page.png
sheet studio 1 1440x900 studio.png
