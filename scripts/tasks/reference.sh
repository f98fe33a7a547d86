# Remake docs/reference.md from the option tables.
build_preset release quarry-manual
build/packaging/quarry-manual reference docs/reference.md
echo "Wrote docs/reference.md."
