# shellcheck shell=bash
# Sourced by the checks of reports.

# Writes a project into the folder $1 whose texts, log lines, error messages and file names are hard to show.
awkward_app() {
  local main=$1/entry/src/main
  cp -R samples/shop "$1"
  rm -r "$main/ets/pages" "$main/ets/view" "$main/ets/model"
  cp -R tests/fixtures/awkward "$main/ets/pages"
  echo '{ "src": ["pages/Index", "pages/Second", "pages/Unseen"] }' >"$main/resources/base/profile/main_pages.json"
  echo 'export const unused = () => 1;' >"$main/ets/<b id=broke>\$& 页 #1.ets"
}
