# Check the pages in Firefox, also resisting fingerprinting, and in WebKit.
need_packages "${browser_packages[@]}"
build_preset release quarry studio_page write_figure
QUARRY=$PWD/build/quarry xvfb-run -a node --test "$@" tests/browsers/{scenes,studio}.mjs
echo "To look at: build/browsers/"
