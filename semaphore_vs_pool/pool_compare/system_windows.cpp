// Windows, which cannot fork. A child is this program run again, with the request as its input.
#ifdef _WIN32
#include <windows.h>
// The other Windows headers need that one first.
#include <fcntl.h>
#include <io.h>
#include <psapi.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <system_error>

#include "system.hpp"

namespace comparison::os {
namespace {

const std::wstring child_command = L"pool_compare --serve-one-run";

using Handle = std::unique_ptr<void, decltype([](HANDLE handle) { CloseHandle(handle); })>;

void require(BOOL succeeded, const char* doing) {
  if (succeeded) return;
  throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), doing);
}

// A child inherits both ends.
struct Pipe {
  Pipe() {
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    std::array<HANDLE, 2> ends{};
    require(CreatePipe(&ends[0], &ends[1], &inherited, 0), "cannot make a pipe");
    reader.reset(ends[0]);
    writer.reset(ends[1]);
  }

  Handle reader;
  Handle writer;
};

std::string read_to_end(HANDLE pipe) {
  constexpr DWORD block_size = 4096;
  std::string text;
  std::array<char, block_size> block{};
  for (DWORD size = 0; ReadFile(pipe, block.data(), block_size, &size, nullptr);) {
    text.append(block.data(), size);
  }
  return text;
}

// Every process in a job ends when the job's last handle is closed, which also happens if its
// holder is killed.
Handle make_job() {
  Handle job(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  require(
      SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits),
      "cannot make a job");
  return job;
}

Handle start_child(HANDLE input, HANDLE output) {
  std::wstring program(32'768, L'\0');  // The longest path that there can be.
  GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size()));
  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = input;
  startup.hStdOutput = output;
  startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  PROCESS_INFORMATION child{};
  require(CreateProcessW(program.c_str(), std::wstring(child_command).data(), nullptr, nullptr,
                         TRUE, 0, nullptr, nullptr, &startup, &child),
          "cannot start a process");
  CloseHandle(child.hThread);
  return Handle(child.hProcess);
}

void be_child(Serve serve) {
  const std::string request = read_to_end(GetStdHandle(STD_INPUT_HANDLE));
  if (request.empty()) std::_Exit(EXIT_FAILURE);  // The parent is gone.
  _setmode(_fileno(stdout), _O_BINARY);
  timeBeginPeriod(1);  // Otherwise every sleep lasts a multiple of 15.6 ms.
  serve(request);
}

}  // namespace

// main's own arguments are in a local code page, which cannot spell every file's name.
std::vector<std::string> start(int /*argc*/, char** /*argv*/, Serve serve) {
  if (GetCommandLineW() == child_command) be_child(serve);
  static const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(code_page); });

  int count = 0;
  wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int index = 1; index < count; ++index) {
    const std::u8string word = std::filesystem::path(words[index]).u8string();
    arguments.emplace_back(word.begin(), word.end());
  }
  LocalFree(static_cast<HLOCAL>(words));
  return arguments;
}

// The child gets its request only once it is in the job, so no run can begin outside it.
Ending run_in_child(std::string_view request) {
  const Handle job = make_job();
  Pipe input;
  Pipe output;
  SetHandleInformation(input.writer.get(), HANDLE_FLAG_INHERIT, 0);
  const Handle child = start_child(input.reader.get(), output.writer.get());
  output.writer.reset();
  require(AssignProcessToJobObject(job.get(), child.get()), "cannot put a process in a job");
  DWORD sent = 0;
  WriteFile(input.writer.get(), request.data(), static_cast<DWORD>(request.size()), &sent, nullptr);
  input.writer.reset();

  Ending ending{.reply = read_to_end(output.reader.get())};
  WaitForSingleObject(child.get(), INFINITE);
  DWORD status = 0;
  require(GetExitCodeProcess(child.get(), &status), "cannot wait for a process");
  ending.status = static_cast<int>(status);
  return ending;
}

std::int64_t cpu_nanoseconds() {
  FILETIME created{}, ended{}, kernel{}, user{};
  GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user);
  const auto nanoseconds = [](FILETIME time) {
    return 100 * (std::int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime);
  };
  return nanoseconds(kernel) + nanoseconds(user);
}

std::uint64_t peak_memory_kib() {
  PROCESS_MEMORY_COUNTERS memory{};
  GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
  return memory.PeakWorkingSetSize / 1024;
}

// A console understands colours only once it has been asked to.
bool is_terminal(Stream stream) {
  HANDLE console = GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

}  // namespace comparison::os
#endif
