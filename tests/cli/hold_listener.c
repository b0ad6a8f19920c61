/* Runs a command below a seccomp listener, as WSL's init does with mirrored networking. */
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(int argc, char **argv) {
    struct sock_filter code[] = {{BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW}};
    struct sock_fprog filter = {.len = 1, .filter = code};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    long listener = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &filter);
    /* The command keeps the listener open, so it takes this process's place and its number. */
    if (argc > 1 && listener >= 0 && fcntl(listener, F_SETFD, 0) == 0) execv(argv[1], argv + 1);
    perror("hold_listener");
    return 125;
}
