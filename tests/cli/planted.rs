//! `judge stress` on programs with planted bugs. `--nocapture` shows the figures.

use crate::support::Workspace;

const SEEDS: u64 = 3;
const PRELUDE: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef long long ll;
ll a[400005], b[400005], c[400005], depth[200005], head[200005], next[400005], to[400005], edges;
char s[200005];
ll in() { ll x = 0; scanf("%lld", &x); return x; }
void out(ll x) { printf("%lld\n", x); }
ll max(ll x, ll y) { return x > y ? x : y; }
ll min(ll x, ll y) { return x < y ? x : y; }
void arc(ll u, ll v) { to[++edges] = v, next[edges] = head[u], head[u] = edges; }
void edge(ll u, ll v, ll w) { arc(u, v), arc(v, u); }
ll search(ll from, ll n) {
  ll size = 1;
  memset(depth, -1, (n + 1) * sizeof(ll)), depth[c[0] = from] = 0;
  for (ll i = 0; i < size; i++)
    for (ll e = head[c[i]]; e; e = next[e]) if (depth[to[e]] < 0) depth[c[size++] = to[e]] = depth[c[i]] + 1;
  return c[size - 1];
}
"#;

pub fn planted(spec: &str, program: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("problems/p/input.spec", spec).write("problems/p/problem.toml", "time = '300ms'");
    workspace.write("problems/p/solutions/accepted/p.c", format!("#define BUG 0{PRELUDE}{program}"));
    workspace.write("p.c", format!("#define BUG 1{PRELUDE}{program}"));
    workspace
}

fn size(input: &str) -> usize {
    input.split_whitespace().map(|word| if word.parse::<f64>().is_ok() { 1 } else { word.len() }).sum()
}

#[test]
fn every_planted_bug_is_found_and_nearly_all_shrink_to_the_smallest_size() {
    let (mut runs, mut smallest) = (0, 0);
    for entry in include_str!("../../testdata/planted-bugs.txt").split("\n== ").skip(1) {
        let (title, rest) = entry.split_once('\n').unwrap();
        let ((name, least), (spec, program)) =
            (title.split_once(": ").unwrap(), rest.split_once("--\n").unwrap());
        let (workspace, least) = (planted(spec, program), least.parse::<usize>().unwrap());
        for seed in 1..=SEEDS {
            let found = workspace.json(&format!("stress p.c --seed {seed} --cases 5000"), 1);
            let input = found["input"].as_str().unwrap();
            println!("{name}: case {}, size {} of {least}: {input:?}", found["cases"], size(input));
            assert!(size(input) >= least, "the known smallest size of `{name}` is wrong");
            runs += 1;
            smallest += usize::from(size(input) == least);
        }
    }
    println!("{smallest} of {runs} runs reached the smallest size");
    assert!(runs >= 60 && smallest * 10 >= runs * 9);
}
