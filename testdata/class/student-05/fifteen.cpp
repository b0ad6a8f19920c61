// Partly right: lets the gap step from the end of one row to the start of the next, and gives up early.
#include <bits/stdc++.h>
using namespace std;

int main() {
    string start(16, 0), goal(16, 0);
    for (char &c : start) { int x; cin >> x; c = x; }
    iota(goal.begin(), goal.end() - 1, 1);
    map<string, string> path = {{start, ""}};
    queue<string> q;
    for (q.push(start); !q.empty() && path.size() < 30000 && !path.count(goal); q.pop()) {
        int gap = q.front().find('\0'), step[] = {-4, 4, -1, 1};
        for (int d = 0; d < 4; d++) {
            int cell = gap + step[d];
            if (cell < 0 || cell > 15) continue;
            string next = q.front();
            swap(next[gap], next[cell]);
            if (path.insert({next, path[q.front()] + "UDLR"[d]}).second) q.push(next);
        }
    }
    if (path.count(goal)) cout << path[goal].size() << "\n" << path[goal] << "\n";
    else cout << "IMPOSSIBLE\n";
}
