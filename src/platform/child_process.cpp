#include "platform/child_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "plywise/types.hpp"

namespace plywise {
namespace {

using namespace std::chrono_literals;

InputError cannot_start(int code) {
  return InputError(
      fmt::format("cannot start a program: {}", std::generic_category().message(code)));
}

}  // namespace

void ChildProcess::Descriptor::reset(int number) {
  if (number_ >= 0) close(number_);
  number_ = number;
}

void ChildProcess::make_pipe(Descriptor& reading, Descriptor& writing) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw cannot_start(errno);
  reading.reset(ends[0]);
  writing.reset(ends[1]);
}

ChildProcess::ChildProcess(const std::string& command) {
  Descriptor output_far_end;
  make_pipe(input_far_end_, input_);
  make_pipe(output_, output_far_end);
  fcntl(input_.get(), F_SETFL, O_NONBLOCK);

  std::string shell = "/bin/sh";
  std::string flag = "-c";
  std::string script = command;
  const std::array<char*, 4> arguments{shell.data(), flag.data(), script.data(), nullptr};
  // A plain print() in Python would otherwise wait in its buffer for ever.
  std::string unbuffered = "PYTHONUNBUFFERED=1";
  std::vector<char*> environment;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("PYTHONUNBUFFERED="))
      environment.push_back(*variable);
  }
  environment.insert(environment.end(), {unbuffered.data(), nullptr});

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input_far_end_.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output_far_end.get(), STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP);  // a group of its own, to end as one
  const int code =
      posix_spawn(&id_, shell.c_str(), &actions, &attributes, arguments.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (code != 0) throw cannot_start(code);
}

ChildProcess::~ChildProcess() {
  stop();
}

std::string ChildProcess::stop() {
  if (id_ < 0) return "has stopped";
  exchange(0ms);  // A last word, such as END, is still to be written.
  input_.reset();
  // It is not reaped until its group is ended, so that the number cannot pass to another process.
  siginfo_t ending{};
  for (auto waited = 0ms; waited < 300ms && ending.si_pid == 0; waited += 1ms) {
    if (waitid(P_PID, static_cast<id_t>(id_), &ending, WEXITED | WNOHANG | WNOWAIT) != 0) break;
    if (ending.si_pid == 0) std::this_thread::sleep_for(1ms);
  }
  kill(-id_, SIGKILL);
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
  }
  id_ = -1;
  output_closed_ = true;
  if (ending.si_pid == 0) return "closed its output";
  return fmt::format("{} {}",
                     ending.si_code == CLD_EXITED ? "exited with status" : "was killed by signal",
                     ending.si_status);
}

std::optional<std::string> ChildProcess::take_line() {
  const std::string_view rest = std::string_view(unread_).substr(read_from_);
  const auto end = rest.find_first_of("\r\n");
  const bool is_whole =
      end != std::string_view::npos || rest.size() > longest_line || output_closed_;
  if (rest.empty() || !is_whole) return std::nullopt;
  read_from_ += end == std::string_view::npos ? rest.size() : end + 1;
  return std::string(rest.substr(0, std::min(end, longest_line)));
}

bool ChildProcess::exchange(std::chrono::milliseconds wait) {
  std::array<pollfd, 2> ends{
      {{output_.get(), POLLIN, 0}, {unsent_.empty() ? -1 : input_.get(), POLLOUT, 0}}};
  if (poll(ends.data(), ends.size(), static_cast<int>(wait.count())) <= 0) return false;
  if (ends[1].revents != 0) {
    const ssize_t written = write(input_.get(), unsent_.data(), unsent_.size());
    if (written > 0) unsent_.erase(0, static_cast<std::size_t>(written));
  }
  if (ends[0].revents != 0) {
    std::array<char, 16384> block;
    const ssize_t got = read(output_.get(), block.data(), block.size());
    unread_.erase(0, std::exchange(read_from_, 0));
    if (got > 0) unread_.append(block.data(), static_cast<std::size_t>(got));
    output_closed_ = got == 0;
  }
  return true;
}

std::optional<std::string> ChildProcess::read_line(std::chrono::milliseconds wait) {
  auto line = take_line();
  while (!line && !output_closed_ && exchange(wait)) {
    line = take_line();
    wait = 0ms;  // Part of a line does not start the wait again.
  }
  return line;
}

}  // namespace plywise
