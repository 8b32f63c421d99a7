#!/usr/bin/env bash
# Shows the four commands at work on built-in data, leaving their files in the folder given.
set -euo pipefail

folder=${1:?usage: demo.sh FOLDER}
mkdir -p "$folder"
cd "$folder"

bold='' plain=''
if [[ -t 1 && -z ${NO_COLOR:-} ]]; then
    bold=$'\033[1m' plain=$'\033[0m'
fi

heading() {
    printf '\n%s== %s%s\n' "$bold" "$1" "$plain"
}

show() {
    printf '\n%s$ %s%s\n' "$bold" "$1" "$plain"
    bash -c "$1" </dev/null
}

heading 'drunkensub: number every occurrence of a key, in place'
echo 'Step: boil water. Step: add tea. Step: wait.' >notes.txt
show 'drunkensub notes.txt Step && cat notes.txt'
show "echo 'as shown[7], though disputed[2]' | drunkensub --regex --format '[{n}]' - '\\[\\d+\\]'"

heading 'guesswho: find a row in the fewest questions'
show 'guesswho solve --secret Max'
show 'guesswho key | tail -n 2'
show 'guesswho key -o key.html'

heading 'kinship: name family relationships'
show "kinship ask 'cousin(?x, Eric) & glasses(?x)'"
show 'kinship relate Max Bill'
show 'kinship pairs -o pairs.csv && head -n 3 pairs.csv'
show 'kinship logic -o logic.docx'

heading 'debate: spliced speeches, scored like Scrabble'
show 'debate --auto --smooth --rounds 1'

printf '\nSee logic.docx, pairs.csv and key.html in %s\n' "$PWD"
