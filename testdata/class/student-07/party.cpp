// Makes every one of the C presses, which is too slow when C is large.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ifstream in("PARTY.IN");
    ofstream out("PARTY.OUT");
    int n, c;
    in >> n >> c;
    string known(n, '?');
    bool possible = true;
    for (char state : {'1', '0'})
        for (int x; in >> x && x != -1;) {
            possible &= known[x - 1] == '?' || known[x - 1] == state;
            known[x - 1] = state;
        }
    set<string> states = {string(n, '1')};
    while (c--) {
        set<string> next;
        for (auto &s : states)
            for (auto [first, step] : {pair(0, 1), {0, 2}, {1, 2}, {0, 3}}) {
                string t = s;
                for (int i = first; i < n; i += step) t[i] ^= 1;
                next.insert(t);
            }
        states = next;
    }
    for (auto &s : states) {
        bool fits = possible;
        for (int i = 0; i < n; i++) fits &= known[i] == '?' || known[i] == s[i];
        if (fits) out << s << "\n";
    }
}
