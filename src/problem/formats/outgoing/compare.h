
// Compares an output with the answer by the rule in the settings above.
#include <algorithm>
#include <cctype>
#include <cmath>

typedef std::vector<std::string> Line;

// Under exact spacing, each blank counts as a word.
std::vector<Line> lines_of(const std::string &text) {
    using namespace exported;
    std::vector<Line> lines(1);
    bool in_word = false;
    for (size_t at = text.compare(0, 3, "\xEF\xBB\xBF") ? 0 : 3; at < text.size(); at++) {
        unsigned char letter = text[at];
        if (letter == '\r' && text[at + 1] == '\n') continue;
        bool ends_line = letter == '\n' || letter == '\r', is_blank = std::isspace(letter);
        if (ends_line && BY_LINES) lines.emplace_back();
        if (is_blank && EXACT_SPACING) lines.back().emplace_back(1, ends_line ? '\n' : letter);
        if (!is_blank && !in_word) lines.back().emplace_back();
        if (!is_blank) lines.back().back() += (char)(IGNORE_CASE ? std::tolower(letter) : letter);
        in_word = !is_blank;
    }
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
    if (SKIP_BLANK_LINES) lines.erase(std::remove(lines.begin(), lines.end(), Line()), lines.end());
    if (UNORDERED && !BY_LINES && !lines.empty()) std::sort(lines[0].begin(), lines[0].end());
    if (UNORDERED) std::sort(lines.begin(), lines.end());
    return lines;
}

bool read_number(const std::string &word, long double &number) {
    char *end;
    number = std::strtold(word.c_str(), &end);
    return word.find_first_not_of("0123456789+-.eE") == std::string::npos && !*end && std::isfinite(number);
}

bool is_same(const std::string &wanted, const std::string &found) {
    using namespace exported;
    long double a, b;
    if (wanted == found) return true;
    if ((ABSOLUTE_ERROR < 0 && RELATIVE_ERROR < 0) || !read_number(wanted, a) || !read_number(found, b)) return false;
    // The last term makes up for rounding to binary, so that 0.4 is within 0.1 of 0.3.
    long double allowed = std::max(ABSOLUTE_ERROR, RELATIVE_ERROR * std::fabs(a));
    return std::fabs(a - b) <= allowed + (allowed > 0 ? 1e-18L * std::fabs(a) : 0);
}

int main(int count, char **arguments) {
    using namespace exported;
    Paths given = paths(count, arguments);
    std::string answer = contents(given.answer), output = contents(given.output);
    if (answer == output) report(given, 1, "right");
    std::vector<Line> wanted = lines_of(answer), found = lines_of(output);
    bool is_right = !SAME_BYTES && wanted.size() == found.size();
    for (size_t line = 0; is_right && line < wanted.size(); line++)
        is_right = wanted[line].size() == found[line].size() && std::equal(wanted[line].begin(), wanted[line].end(), found[line].begin(), is_same);
    report(given, is_right, is_right ? "right" : "the output differs from the answer");
}
