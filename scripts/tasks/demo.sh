# Build the studio, a statue and a meadow into out/, and on a terminal serve them.
need_demo_figure
build_preset release quarry studio_page

build/quarry studio -o out/studio/
build/quarry statue "$demo_figure" -o out/statue/ --home ../ --title "Cracked marble" \
    --alt "A white marble man with black glass in his cracks, who watches the pointer."
build/quarry meadow -o out/meadow/ --home ../
cp web/page/demo/index.html out/index.html

if [[ -t 1 ]]; then
    exec build/quarry serve out
fi
echo "Wrote the demo to out/. Next: build/quarry serve out"
