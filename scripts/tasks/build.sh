# Build the command, as build/quarry, and its studio.
need_demo_figure
build_preset release quarry studio_page
echo "Built build/quarry. Try: build/quarry --help"
