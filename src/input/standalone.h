// Checks an input on the standard input, with strict spacing. It was written from input.spec by `judge export`.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>
#include <string>
#include <vector>
using namespace std;

// Bounds may pass 64 bits. They saturate, since a bound beyond any value is as good as an exact one.
typedef __int128 Number;
const Number HUGE_BOUND = (Number)1 << 120;
Number clamped(Number x) { return max(-HUGE_BOUND, min(HUGE_BOUND, x)); }
Number add(Number a, Number b) { return clamped(a + b); }
Number subtract(Number a, Number b) { return clamped(a - b); }
Number multiply(Number a, Number b) {
    Number product;
    return __builtin_mul_overflow(a, b, &product) ? ((a < 0) == (b < 0) ? HUGE_BOUND : -HUGE_BOUND) : clamped(product);
}
Number modulo(Number a, Number b) { return b == 0 ? 0 : a % b + (a % b < 0 ? (b < 0 ? -b : b) : 0); }
Number divide(Number a, Number b) { return b == 0 ? 0 : (a - modulo(a, b)) / b; }
Number power(Number a, Number b) {
    Number result = b >= 0;
    for (Number step = min(b, 200 + b % 2); step > 0; step--) result = multiply(result, a);
    return result;
}
Number least(Number a, Number b) { return min(a, b); }
Number greatest(Number a, Number b) { return max(a, b); }

string text;
size_t at = 0;

void require(bool holds, const char *rule) {
    if (holds) return;
    fprintf(stderr, "line %ld: %s\n", (long)count(text.begin(), text.begin() + at, '\n') + 1, rule);
    exit(REJECTS);
}

void read_all(bool has_free_spaces, bool has_empty_lines) {
    for (int letter; (letter = getchar()) != EOF;) text += (char)letter;
    for (at = 0; at < text.size(); at++) {
        char before = at ? text[at - 1] : '\n', letter = text[at];
        require(letter == '\n' || (unsigned char)letter >= ' ', "no tab, CR or other control character");
        require(has_empty_lines || letter != '\n' || before != '\n', "no empty line");
        bool is_stray = letter == ' ' ? before == ' ' || before == '\n' : letter == '\n' && before == ' ';
        require(has_free_spaces || !is_stray, "one space between values, and none at either end of a line");
    }
    require(text.empty() || text.back() == '\n', "a newline at the end");
    at = 0;
}

bool at_line_start() { return at == 0 || text[at - 1] == '\n'; }
bool at_line_end() { return at == text.size() || text[at] == '\n'; }
bool has_more() { return text.find_first_not_of(" \n", at) != string::npos; }
void allow_line_break() { at += at < text.size() && text[at] == '\n'; }
void skip_blanks() { at = min(text.size(), text.find_first_not_of(at_line_start() ? " \n" : " ", at)); }

// A line that would hold nothing may be left out.
void end_line() {
    require(at_line_end() || at_line_start(), "the end of the line");
    allow_line_break();
}

string up_to(const char *ends) {
    size_t start = at;
    at = min(text.size(), text.find_first_of(ends, at));
    return text.substr(start, at - start);
}

string word() {
    skip_blanks();
    require(!at_line_end(), "a further value");
    return up_to(" \n");
}

// Takes these words if they come next.
bool eat(const vector<string> &words) {
    size_t start = at;
    for (const string &wanted : words) {
        skip_blanks();
        if (up_to(" \n") != wanted) return at = start, false;
    }
    return true;
}

// How many words of this line stand before `end`, or before the line's end.
Number words_before(const string &end) {
    size_t start = at;
    Number count = 0;
    for (skip_blanks(); !at_line_end() && word() != end;) count++;
    return at = start, count;
}

bool is_integer(const string &number) {
    size_t start = number[0] == '-';
    bool has_only_digits = number.size() > start && number.find_first_not_of("0123456789", start) == string::npos;
    return has_only_digits && (number[start] != '0' || number == "0");
}

Number value_of(const string &digits) {
    Number value = 0;
    for (char digit : digits) value = digit == '-' ? 0 : add(multiply(value, 10), digit - '0');
    return digits[0] == '-' ? -value : value;
}

Number read_integer() {
    string number = word();
    require(is_integer(number), "an integer");
    return value_of(number);
}

// The number times ten to the power of `places`.
Number read_decimal(size_t places) {
    string number = word();
    size_t point = min(number.size(), number.find('.'));
    string whole = number.substr(0, point), fraction = number.substr(min(number.size(), point + 1));
    bool has_digits = fraction.empty() == (point == number.size()) && fraction.find_first_not_of("0123456789") == string::npos;
    require((is_integer(whole) || whole == "-0") && has_digits && fraction.size() <= places, "a decimal number");
    return value_of(whole + fraction + string(places - fraction.size(), '0'));
}

Number read_time(size_t parts) {
    string time = word() + ":";
    Number value = 0;
    require(time.size() == 3 * parts, "a time");
    for (size_t part = 0; part < parts; part++) {
        string digits = time.substr(3 * part, 2);
        bool has_digits = digits.find_first_not_of("0123456789") == string::npos && time[3 * part + 2] == ':';
        require(has_digits && (part == 0 || digits < "60"), "a time");
        value = 60 * value + value_of(digits);
    }
    return value;
}

Number read_choice(const vector<string> &choices) {
    size_t index = find(choices.begin(), choices.end(), word()) - choices.begin();
    require(index < choices.size(), "one of the listed words");
    return index;
}

bool is_at_most(const string &a, const string &b) {
    if ((a[0] == '-') != (b[0] == '-')) return a[0] == '-';
    return a[0] == '-' ? make_pair(a.size(), a) >= make_pair(b.size(), b) : make_pair(a.size(), a) <= make_pair(b.size(), b);
}

// What is known of one variable of the spec.
struct Variable {
    Number value = 0, sum = 0, previous = 0;
    bool has_previous = false;
    vector<Number> items;
    set<Number> seen;
    set<string> pool;

    Number item(Number index) const { return index >= 0 && index < (Number)items.size() ? items[index] : 0; }
    void restart() { sum = 0, has_previous = false, items.clear(), seen.clear(); }
    // `direction` is 1 for a sorted list, -1 for a descending one and otherwise 0.
    void follow(Number next, int direction, bool is_distinct) {
        require(!has_previous || (next - previous) * direction >= 0, "values in order");
        require(!is_distinct || seen.insert(next).second, "distinct values");
        previous = next, has_previous = true;
    }
};

typedef pair<Number, Number> Edge;

void check_graph(const vector<Edge> &edges, Number vertices, bool directed, bool connected, bool acyclic, bool simple) {
    map<Number, size_t> numbers;
    for (const Edge &edge : edges) numbers.emplace(edge.first, numbers.size()), numbers.emplace(edge.second, numbers.size());
    vector<size_t> parent(numbers.size()), entering(numbers.size()), ready;
    vector<vector<size_t>> leaving(numbers.size());
    for (size_t vertex = 0; vertex < parent.size(); vertex++) parent[vertex] = vertex;
    auto root = [&](size_t vertex) {
        while (parent[vertex] != vertex) vertex = parent[vertex] = parent[parent[vertex]];
        return vertex;
    };
    set<pair<size_t, size_t>> seen;
    for (const Edge &edge : edges) {
        size_t from = numbers[edge.first], to = numbers[edge.second], a = root(from), b = root(to);
        require(!simple || seen.emplace(directed ? from : min(from, to), directed ? to : max(from, to)).second, "no edge twice");
        require(!acyclic || directed || a != b, "no cycle");
        vertices -= a != b, parent[a] = b, entering[to]++, leaving[from].push_back(to);
    }
    require(!connected || vertices <= 1, "a connected graph");
    for (size_t vertex = 0; vertex < parent.size(); vertex++)
        if (!entering[vertex]) ready.push_back(vertex);
    for (size_t next = 0; next < ready.size(); next++)
        for (size_t to : leaving[ready[next]])
            if (!--entering[to]) ready.push_back(to);
    require(!acyclic || !directed || ready.size() == parent.size(), "no cycle");
}
