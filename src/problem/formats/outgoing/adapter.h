
// The checker below speaks another protocol. Before its `main` starts, this runs the program again in that protocol,
// and passes on what it says.
#include <sys/stat.h>
#ifdef _WIN32
#include <direct.h>
#include <process.h>
#else
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace exported {
// Returns the exit status, or -1.
inline int run_again(std::vector<std::string> arguments, const std::string &input, const std::string &folder) {
    std::string out = folder + "stdout", err = folder + "stderr";
#ifdef _WIN32
    std::string command = std::string("\"\"") + _pgmptr + "\"";
    for (const std::string &argument : arguments) command += " \"" + argument + "\"";
    _putenv("EXPORTED_CHECKER=1");
    if (!INTERACTIVE) command += " <\"" + input + "\" >\"" + out + "\"";
    return std::system((command + " 2>\"" + err + "\"\"").c_str());
#else
    int status = -1;
    pid_t child = fork();
    if (child == 0) {
        std::vector<char *> pointers(1, (char *)"checker");
        for (std::string &argument : arguments) pointers.push_back(&argument[0]);
        pointers.push_back(nullptr);
        setenv("EXPORTED_CHECKER", "1", 1);
        bool has_streams = INTERACTIVE || (std::freopen(input.c_str(), "rb", stdin) && std::freopen(out.c_str(), "wb", stdout));
        if (has_streams && std::freopen(err.c_str(), "wb", stderr)) execv("/proc/self/exe", pointers.data());
        std::_Exit(127);
    }
    return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
#endif
}

inline void make_folder(const std::string &path) {
#ifdef _WIN32
    _mkdir(path.c_str());
#else
    mkdir(path.c_str(), 0700);
#endif
}

// The number after `start` in `text`, or -1.
inline double number_after(const std::string &text, const std::string &start) {
    size_t at = text.rfind(start);
    double number = -1;
    if (at != std::string::npos) std::sscanf(text.c_str() + at + start.size(), "%lf", &number);
    return number;
}

// The share that the checker gives, which is negative if it fails.
inline double ask(Paths given, const std::string &folder, std::string &message) {
    std::string out = folder + "work/" + OUTPUT_NAME, input = out;
    save(out, INTERACTIVE ? "" : contents(given.output));
    std::vector<std::string> arguments;
    if (INNER == KATTIS) arguments = {given.input, given.answer, folder};
    if (INNER == TESTLIB) arguments = {given.input, out, given.answer};
    if (INNER == CMS) arguments = {given.input, given.answer, out};
    if (INNER == THEMIS) {
        for (const char *place : {"test/", "work/"}) save(folder + place + INPUT_NAME, contents(given.input));
        save(folder + "test/" + OUTPUT_NAME, contents(given.answer));
        save(input = folder + "stdin", folder + "test/\n" + folder + "work/\n");
    }
    for (const char *const *further = ARGUMENTS; *further; further++) arguments.push_back(*further);
    int status = run_again(arguments, input, folder);
    std::string printed = contents(folder + "stdout");
    message = contents(folder + (INNER == KATTIS ? "judgemessage.txt" : "stderr")).substr(0, 1000);
    if (INNER == KATTIS) {
        double share = number_after(" " + contents(folder + "score_multiplier.txt").substr(0, 12), " ");
        double score = WORTH > 0 ? number_after(">" + contents(folder + "score.txt"), ">") : -1;
        return status == 43 ? 0 : status != 42 ? -1 : share >= 0 ? share : score >= 0 ? score / WORTH : 1;
    }
    if (INNER == TESTLIB) {
        double percent = number_after(message, "partially correct ("), points = number_after(message, "points ");
        if (percent >= 0) return percent / (WORTH > 0 ? WORTH : 100);
        if (status == 7) return points / (WORTH > 0 ? WORTH : 1);
        return status == 0 ? 1 : status == 1 || status == 2 || status == 4 || status == 8 ? 0 : -1;
    }
    printed.erase(printed.find_last_not_of(" \r\n") + 1);
    for (char &letter : printed) letter = letter == ',' ? '.' : letter;
    return status != 0 ? -1 : number_after("\n" + printed, "\n");
}

__attribute__((constructor)) static void adapt(int count, char **arguments) {
    if (std::getenv("EXPORTED_CHECKER")) return;
#ifdef _WIN32
    count = __argc, arguments = __argv;
    const char *temporary = std::getenv("TEMP");
#else
    const char *temporary = std::getenv("TMPDIR") ? std::getenv("TMPDIR") : "/tmp";
#endif
    Paths given = paths(count, arguments);
    std::string folder = std::string(temporary ? temporary : ".") + "/checker-" + std::to_string(getpid()) + "/", message;
    for (const char *inner : {"", "test", "work"}) make_folder(folder + inner);
    double share = ask(given, folder, message);
    for (const char *name : {"stdin", "stdout", "stderr", "judgemessage.txt", "judgemessage.vi.txt", "teammessage.txt", "score.txt", "score_multiplier.txt"})
        std::remove((folder + name).c_str());
    for (const char *place : {"test/", "work/"})
        for (const char *name : {INPUT_NAME, OUTPUT_NAME, ""}) std::remove((folder + place + name).c_str());
    std::remove(folder.c_str());
    if (share < 0 || share > 1.000001) fail("the checker broke its protocol: " + message);
    if (INTERACTIVE && PROTOCOL == TESTLIB) save(given.output, "");
    report(given, share, message);
}
}  // namespace exported
