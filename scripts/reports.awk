# Writes the index of reports/llvm for reports.sh. The first file has lines of "bug, further case", and the second of
# "bug, kind, impact, found, bad releases, good releases, upstream report, cause".
function escape(text) { gsub(/[|*_]/, "\\\\&", text); gsub(/</, "\\&lt;", text); return text }

# ranked fills order with the bugs, by their key.
function ranked(key, order,    i, k) {
  for (i = 1; i <= n; i++) {
    for (k = i; k > 1 && key[order[k - 1]] > key[i]; k--) order[k] = order[k - 1]
    order[k] = i
  }
}

function counts(title, group, names,    total, all, i, parts, left) {
  printf "\n| %s | Bugs | Meaning |\n|---|---:|---|\n", title
  total = split(names, all, "\n")
  for (i = 1; i <= total; i++) {
    split(all[i], parts, ": ")
    if (count[group, parts[1]]) printf "| %s | %d | %s |\n", parts[1], count[group, parts[1]], parts[2]
    left -= count[group, parts[1]]
  }
  if (n + left) printf "| other | %d | The case's header does not say, or not in these words. |\n", n + left
}

FILENAME == ARGV[1] {
  further[$1] = further[$1] " [" substr($2, 8, length($2) - 10) "](../../" $2 ")"
  cases++
  next
}

{
  n++
  first = $5 + 0
  regression = $6 != "" && $6 + 0 < first
  kind = $2 == "value" ? "miscompile" : $2 == "poison" ? "new poison" : $2 == "claim" ? "false claim" : \
    $2 == "hang" || $2 == "out-of-memory" ? "hang" : "crash"
  found = $4 == "" ? "not recorded" : $4
  sub(/ \(.*/, "", found)
  report = $7 == "" ? "not searched" : $7
  upstream = report ~ /^perhaps/ ? "perhaps" : report ~ /^(none found|not searched)/ ? report : "reported"
  sub(/[,;(].*/, "", upstream)
  count["kind", kind]++; count["impact", $3]++; count["found", found]++; count["upstream", upstream]++
  count["since", regression ? "regression" : "older"]++
  if (regression) since[first]++

  report = escape(report)
  if (match(report, /llvm\/llvm-project#[0-9]+/)) {
    number = substr(report, RSTART + 18, RLENGTH - 18)
    sub(/llvm\/llvm-project#[0-9]+/, "[#" number "](https://github.com/llvm/llvm-project/issues/" number ")", report)
  }
  row[n] = sprintf("| [%s](%s/report.md) | %s | %s | %s | %s | %s | %s |", $1, $1, kind, $3, found,
    regression ? "**" first "**" : first " or older", report, escape($8) ($1 in further ? " Further cases:" further[$1] : ""))
  component[n] = substr($1, 1, index($1, "-") - 1)
  if (!count["component", component[n]]++) components[++distinct] = component[n]
  if (found == "fuzzing" || found == "seeds") {
    count["own", component[n]]++
    count["own miscompile", component[n]] += kind == "miscompile"
  }
  age = regression ? 99 - first : 99
  listed[n] = sprintf("%02d %s", age, $1)
  worth[n] = sprintf("%d %d %d %02d %s", upstream != "none found", $3 != "default", kind != "miscompile", age, $1)
}

END {
  head = "| Bug | Kind | Impact | Found | First bad | Upstream | What goes wrong |\n|---|---|---|---|---|---|---|"
  print "# Reproduced bugs of LLVM 22\n"
  printf "There are %d bugs, with %d further cases. Each folder has the case, a draft report, a lit test and a `repro.sh`\n", n, cases
  print "that needs no lockstep and exits with 1 on LLVM 22. None has been filed or seen by LLVM's maintainers through us."
  print "The generators were tuned on many of these bugs, so one that nobody has seen takes longer to find."
  print "The descriptions, and the grouping of cases into bugs, are model-written. `scripts/reports.sh` brings this folder"
  print "up to date with the corpus.\n"
  print "## The ten most worth sending\n"
  print "They are ranked by these, in turn: no upstream report was found, it fails under a default pipeline, it is a"
  print "miscompile, and it is a recent regression. At most three come from one component.\n\n" head
  ranked(worth, order)
  for (i = 1; i <= n && shown < 10; i++)
    if (++taken[component[order[i]]] <= 3) { print row[order[i]]; shown++ }

  print "\n## Counts"
  counts("Kind", "kind", "miscompile: A value, a byte of memory, a call or an access is wrong.\n" \
    "new poison: The output has poison or undefined behaviour that the input lacks.\n" \
    "false claim: A run contradicts what an analysis prints.\n" \
    "crash: LLVM dies, or emits IR that it rejects.\nhang: LLVM runs out of time or memory.")
  counts("Impact", "impact", "default: The case fails under `llc` or `opt -O1` to `-O3`, with only the target's options.\n" \
    "option: It fails only under one pass, an option or an unusual data layout.\n" \
    "flag: Only a flag or a claim is wrong, and no default pipeline turns that into a wrong result on this case.\n" \
    "undef: It needs `undef`.\nfast-math: It needs fast-math flags.")
  counts("Found", "found", "fuzzing: A campaign hit it. Many had first been suspected from LLVM's source, and the " \
    "generators were written with that knowledge.\n" \
    "seeds: A campaign hit it in a mutant of an existing test.\n" \
    "rediscovered: A campaign hit it, but a case of it was known when the generator was written.\nreal code: `check` hit it in clang's output for a library.\n" \
    "review: It was first seen in LLVM's source, and the case was written for it.\n" \
    "upstream: The case was written from the description in LLVM's tracker.\n" \
    "given: The case is older than lockstep, which detects it.")
  for (major = 22; major > 13; major--) if (since[major]) byRelease = byRelease ", " since[major] " in " major
  counts("First bad", "since", "regression: An older release gets the case right. The first bad one is in bold below" \
    byRelease ".\nolder: It fails on the oldest release that could be judged. LLVM 13 is the oldest tried.")
  counts("Upstream", "upstream", "reported: LLVM's tracker has it, as an issue or as a fix.\nperhaps: A report there may be the same bug.\n" \
    "none found: A search by topic found none, so it may still be known there.\nnot searched: Nobody has looked.")

  print "\n| Component | Bugs | Found by fuzzing or seeds | Miscompiles among those |\n|---|---:|---:|---:|"
  for (i = 1; i <= distinct; i++)
    printf "| %s | %d | %d | %d |\n", components[i], count["component", components[i]], count["own", components[i]],
      count["own miscompile", components[i]]

  print "\n## All bugs\n\nRegressions come first, and the newest of them first.\n\n" head
  ranked(listed, order)
  for (i = 1; i <= n; i++) print row[order[i]]
}
