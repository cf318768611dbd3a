#!/usr/bin/env bash
# The work of action.yml, which sets the variables. The comment is posted whatever the verdict, and then that is the exit code.
set -euo pipefail

status=0
# Goes on after a verdict, which is 1 for failed and 4 for inconclusive, and stops at any other error.
judged() {
  local code=0
  hapscope "$@" || code=$?
  case $code in
    0) ;;
    1 | 4) [ "$status" -eq 1 ] || status=$code ;;
    *) exit "$code" ;;
  esac
}

read -r -d '' -a flags <<<"$MORE_FLAGS" || true
if [ -n "$BASE" ]; then
  if [ "$(git -C "$PROJECT" rev-parse --is-shallow-repository)" = true ]; then
    git -C "$PROJECT" fetch --quiet --unshallow origin "$BASE" "$(git -C "$PROJECT" rev-parse HEAD)"
  fi
  flags+=(--changed-since "$BASE")
fi
run=$OUTPUT/explored
judged explore "$PROJECT" -o "$run" ${flags[@]+"${flags[@]}"}

own_tests=$(git -C "$PROJECT" ls-files '*src/test/*.test.ets' '*src/ohosTest/*.test.ets')
if [ "$TESTS" = true ] || { [ "$TESTS" = auto ] && [ -n "$own_tests" ]; }; then
  judged test "$PROJECT" -o "$OUTPUT/tested"
  run=$OUTPUT/all
  hapscope merge "$OUTPUT/explored" "$OUTPUT/tested" -o "$run" >/dev/null
fi

comment=$OUTPUT/comment.md
hapscope report "$run" --format markdown -o "$comment"
cat "$comment" >>"$GITHUB_STEP_SUMMARY"

post() {
  local issues=repos/$GITHUB_REPOSITORY/issues earlier
  local ours='.[] | select(.user.type == "Bot" and (.body | startswith("<!-- hapscope -->"))) | .id'
  earlier=$(gh api --paginate "$issues/$PULL_REQUEST/comments" --jq "$ours" | tail -n 1) || return
  if [ -n "$earlier" ]; then
    gh api --silent --method PATCH "$issues/comments/$earlier" --field "body=@$comment"
  else
    gh api --silent "$issues/$PULL_REQUEST/comments" --field "body=@$comment"
  fi
}
if [ -n "$PULL_REQUEST" ] && [ -n "$GH_TOKEN" ]; then
  post || echo "::warning::The comment is only in the job's summary. It needs 'pull-requests: write', which a fork's job never has."
fi
exit "$status"
