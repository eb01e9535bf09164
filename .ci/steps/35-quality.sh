# shellcheck shell=bash disable=SC2154
# A small sample of the question sets, which are not in the repository. Each floor is two questions under the score,
# since the encoders round differently on each kind of processor. Raise a floor when its score rises.
scorer=../shared/eval/score.py
if [ -f "$scorer" ]; then
  score() { python3 "$scorer" "$@" --limit 40 --home "$FOLIO_HOME"; }
  score retrieval manuals wiki --min page@1=0.73 --min page@5=0.94
  score answers manuals wiki --min right=0.66 --min cited=0.73 --min verbatim=1 --min refused-foreign=0.96 \
    --min refused-near=0.47
else
  echo "There are no question sets beside the checkout, so nothing is scored."
fi
