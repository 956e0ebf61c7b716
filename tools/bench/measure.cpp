// Runs a command with its output discarded, then prints its exit status, the
// seconds that it took and its peak memory in bytes.
//
// A process inherits its parent's peak memory, so the parent must be this
// small: the benchmark driver itself would add its interpreter to each figure.

#include <chrono>
#include <cstdio>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int, char **argv) {
  const auto start = std::chrono::steady_clock::now();
  const pid_t child = fork();
  if (child == 0) {
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    execvp(argv[1], argv + 1);
    std::perror(argv[1]);
    _exit(127);
  }
  int status = 0;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) < 0) {
    std::perror("measure");
    return 1;
  }
  const std::chrono::duration<double> time =
      std::chrono::steady_clock::now() - start;
  std::printf("%d %f %ld\n",
              WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
              time.count(), usage.ru_maxrss * 1024);
}
