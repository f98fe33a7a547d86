# Part of ./run pictures: each stone, inlay and light, for the gallery and the studio's choices.
choices=$repository/web/studio/pictures
gallery=()

# choice OPTION NAME SCENE [FLAG...]
choice() {
    shoot "$3" "$1-$2.png" 720x720 "${@:4}"
    convert "$1-$2.png" -resize 176x176 -strip -quality 80 "$choices/$1-$2.webp"
    gallery+=(-label "$1 $2" "$1-$2.png")
}

quarry statue "$man" -o man.figure
for stone in white black green bronze sandstone; do
    quarry statue man.figure -o "$stone.glb" --stone "$stone"
    choice stone "$stone" "$stone.glb" --zoom 1.9 --center 0,0.35
done
for inlay in obsidian gold kintsugi ember; do
    quarry statue man.figure -o inlaid.glb --inlay "$inlay"
    choice inlay "$inlay" inlaid.glb --zoom 1.9 --center -0.2,0.05
done
gallery+=(-label '' null:)
for light in studio stage museum dusk; do
    choice light "$light" white.glb --light "$light" --zoom 1.9 --center 0,0.35
done
sheet gallery 5 360x360 "${gallery[@]}"

quarry render white.glb -o start.png --size 1600x1600 --damage 0.3 --pointer -0.45,0.1 --time 14
convert start.png -resize 900x900 -strip -quality 78 "$choices/start.webp"
