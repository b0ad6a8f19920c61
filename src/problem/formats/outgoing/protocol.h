// Speaks the judge's checker protocol. It needs C++11 and no other file.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace exported {
enum Protocol { KATTIS, TESTLIB, CMS, THEMIS };
SETTINGS

// An empty path stands for the standard input.
struct Paths {
    std::string input, answer, output, feedback;
    // The test's points, where the judge wants a score.
    double worth;
};

[[noreturn]] inline void fail(const std::string &why) {
    std::fprintf(stderr, "FAIL %s\n", why.c_str());
    std::fflush(stderr);
    std::_Exit(3);
}

// A file that is not there is empty.
inline std::string contents(const std::string &path) {
    std::string text;
    std::FILE *file = path.empty() ? stdin : std::fopen(path.c_str(), "rb");
    char block[1 << 14];
    for (size_t count; file && (count = std::fread(block, 1, sizeof block, file)) > 0;) text.append(block, count);
    if (file && file != stdin) std::fclose(file);
    return text;
}

inline void save(const std::string &path, const std::string &text) {
    std::FILE *file = std::fopen(path.c_str(), "wb");
    if (!file || std::fwrite(text.data(), 1, text.size(), file) != text.size() || std::fclose(file)) fail("cannot write " + path);
}

inline Paths paths(int count, char **arguments) {
    if (PROTOCOL == THEMIS) {
        std::string lines = contents("") + "\n\n", folders[2];
        for (std::string &folder : folders) {
            folder = lines.substr(0, lines.find_first_of("\r\n"));
            lines.erase(0, lines.find('\n') + 1);
        }
        return {folders[0] + INPUT_NAME, folders[0] + OUTPUT_NAME, folders[1] + OUTPUT_NAME, "", 0};
    }
    std::vector<std::string> given(arguments + 1, arguments + count);
    given.resize(given.size() + 4);
    if (PROTOCOL == KATTIS) return {given[0], given[1], "", given[2] + "/", std::atof(given[3].c_str())};
    if (PROTOCOL == TESTLIB) return {given[0], given[2], given[1], "", 0};
    return {given[0], given[1], given[2], "", 0};
}

// `share` is from 0 to 1.
[[noreturn]] inline void report(const Paths &paths, double share, const std::string &message) {
    if (!PARTIAL_CREDIT && share < 1) share = 0;
    int status = 0;
    char number[40];
    if (PROTOCOL == KATTIS) {
        status = share > 0 ? 42 : 43;
        save(paths.feedback + "judgemessage.txt", message);
        std::snprintf(number, sizeof number, "%.12g", paths.worth > 0 ? share * paths.worth : share);
        if (share > 0 && paths.worth > 0) save(paths.feedback + "score.txt", number);
        if (share > 0 && share < 1 && paths.worth == 0) save(paths.feedback + "score_multiplier.txt", number);
    } else if (PROTOCOL == TESTLIB) {
        status = share >= 1 ? 0 : share > 0 ? 7 : 1;
        std::snprintf(number, sizeof number, "points %.12g", 100 * share);
        std::fprintf(stderr, "%s %s\n", status == 0 ? "ok" : status == 7 ? number : "wrong answer", message.c_str());
    } else {
        std::fprintf(PROTOCOL == CMS ? stderr : stdout, "%s\n", message.c_str());
        std::printf("%.9f\n", share);
    }
    std::fflush(nullptr);
    std::_Exit(status);
}
}  // namespace exported
