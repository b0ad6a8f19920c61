/* The sanitizers' options. They would read the environment through /proc, which is closed to a confined program. */
#ifdef __cplusplus
extern "C" {
#endif
const char *__asan_default_options(void) { return "detect_leaks=0:symbolize=0:handle_abort=1:handle_sigill=1"; }
const char *__ubsan_default_options(void) { return "print_stacktrace=1:symbolize=0"; }
#ifdef __cplusplus
}
#endif
