// Keeps a table of 1000 numbers for each lamp, which is too much when N is large.
#include <bits/stdc++.h>
using namespace std;

int main() {
    freopen("party.in", "r", stdin);
    freopen("party.out", "w", stdout);
    int n, c;
    cin >> n >> c;
    vector<int> lit, dark;
    for (int x; cin >> x && x != -1;) lit.push_back(x);
    for (int x; cin >> x && x != -1;) dark.push_back(x);
    vector<vector<int>> table(n, vector<int>(1000, c));
    c = table[n - 1][999];
    set<string> states;
    for (int mask = 0; mask < 16; mask++) {
        int used = __builtin_popcount(mask);
        if (used > c || (c - used) % 2) continue;
        string s(n, '1');
        for (int i = 1; i <= n; i++) {
            if (mask & 1) s[i - 1] ^= 1;
            if (mask & 2 && i % 2 == 1) s[i - 1] ^= 1;
            if (mask & 4 && i % 2 == 0) s[i - 1] ^= 1;
            if (mask & 8 && i % 3 == 1) s[i - 1] ^= 1;
        }
        bool fits = true;
        for (int x : lit) fits &= s[x - 1] == '1';
        for (int x : dark) fits &= s[x - 1] == '0';
        if (fits) states.insert(s);
    }
    for (auto &s : states) cout << s << "\n";
}
