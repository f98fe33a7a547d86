# Build the command, as build/quarry.
build_preset release quarry
echo "Built build/quarry. Try: build/quarry --help"
