// Right. Places a few tiles at a time by breadth-first search, with the other tiles blanked out.
#include <bits/stdc++.h>
using namespace std;

int main() {
    string board(16, 0), all;
    for (char &c : board) { int x; cin >> x; c = x; }
    vector<vector<int>> stages = {{1, 2}, {3, 4}, {5, 6}, {7, 8}, {9, 13}, {10, 14}, {11, 12, 15}};
    vector<bool> locked(16);
    for (auto &tiles : stages) {
        auto key = [&](string b) {
            for (char &c : b) if (c && !count(tiles.begin(), tiles.end(), c)) c = 16;
            return b;
        };
        set<string> seen = {key(board)};
        queue<pair<string, string>> q;
        for (q.push({board, ""});; q.pop()) {
            if (q.empty()) return puts("IMPOSSIBLE"), 0;
            auto [b, path] = q.front();
            if (all_of(tiles.begin(), tiles.end(), [&b = b](int t) { return b[t - 1] == t; })) break;
            int gap = b.find('\0'), dr[] = {-1, 1, 0, 0}, dc[] = {0, 0, -1, 1};
            for (int d = 0; d < 4; d++) {
                int r = gap / 4 + dr[d], c = gap % 4 + dc[d];
                if (r < 0 || r > 3 || c < 0 || c > 3 || locked[r * 4 + c]) continue;
                string next = b;
                swap(next[gap], next[r * 4 + c]);
                if (seen.insert(key(next)).second) q.push({next, path + "UDLR"[d]});
            }
        }
        board = q.front().first;
        all += q.front().second;
        for (int t : tiles) locked[t - 1] = true;
    }
    cout << all.size() << "\n" << all << "\n";
}
