// What pool_compare must do with the processes and pipes of Windows.
#include <gtest/gtest.h>

#ifdef _WIN32
#include <windows.h>
// The other Windows headers need that one first.
#include <tlhelp32.h>

#include <fstream>
#include <iterator>
#include <string>

#include "run_program.hpp"

namespace {

class Process {
 public:
  explicit Process(const std::wstring& arguments) {
    std::wstring command = L"pool_compare " + arguments;
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdOutput =
        CreateFileW(L"NUL", GENERIC_WRITE, 0, &inherited, OPEN_EXISTING, 0, nullptr);
    PROCESS_INFORMATION started{};
    EXPECT_TRUE(CreateProcessW(program_path().c_str(), command.data(), nullptr, nullptr, TRUE, 0,
                               nullptr, nullptr, &startup, &started));
    CloseHandle(startup.hStdOutput);
    CloseHandle(started.hThread);
    handle_ = started.hProcess;
  }
  explicit Process(DWORD id) : handle_(OpenProcess(PROCESS_ALL_ACCESS, FALSE, id)) {}
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { CloseHandle(handle_); }

  // Waits for a child that has begun its run, which shows in its eight workers.
  Process running_child() const {
    PROCESSENTRY32W entry{};
    entry.dwSize = sizeof entry;
    support::eventually("a run to begin", [&] {
      HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
      BOOL found = Process32FirstW(all, &entry);
      while (found &&
             (entry.th32ParentProcessID != GetProcessId(handle_) || entry.cntThreads < 8)) {
        found = Process32NextW(all, &entry);
      }
      CloseHandle(all);
      return found;
    });
    return Process(entry.th32ProcessID);
  }

  void kill() const { EXPECT_TRUE(TerminateProcess(handle_, 99)); }

  DWORD exit_status() const {
    const support::WaitingFor waiting("a process to end");
    EXPECT_EQ(WaitForSingleObject(handle_, INFINITE), WAIT_OBJECT_0);
    DWORD status = 0;
    GetExitCodeProcess(handle_, &status);
    return status;
  }

 private:
  HANDLE handle_ = nullptr;
};

const std::wstring long_run = L"--strategy stage1 --workers 8 --tasks 8 --work sleep:60s";

TEST(Windows, ARunEndsWhenTheProgramIsKilledAndAnOldTraceIsKept) {
  std::ofstream("kept.json") << "old";
  const Process parent(long_run + L" --trace kept.json");
  const Process child = parent.running_child();
  parent.kill();
  EXPECT_NE(child.exit_status(), STILL_ACTIVE);
  std::ifstream kept("kept.json");
  EXPECT_EQ(std::string(std::istreambuf_iterator<char>(kept), {}), "old");
}

TEST(Windows, AKilledRunIsAFailure) {
  const Process parent(long_run);
  parent.running_child().kill();
  EXPECT_EQ(parent.exit_status(), 1U);
}

TEST(Windows, ATraceArrivesThroughANamedPipe) {
  const std::wstring name = LR"(\\.\pipe\trace)" + std::to_wstring(GetCurrentProcessId());
  HANDLE pipe = CreateNamedPipeW(name.c_str(), PIPE_ACCESS_INBOUND, 0, 1, 0, 0, 0, nullptr);
  const Process program(L"--strategy stage1 --tasks 3 --trace " + name);
  ConnectNamedPipe(pipe, nullptr);
  std::string trace;
  char next = 0;
  for (DWORD size = 0; ReadFile(pipe, &next, 1, &size, nullptr);) trace.append(size, next);
  CloseHandle(pipe);
  EXPECT_EQ(program.exit_status(), 0U);
  EXPECT_NE(trace.find(R"("task":3)"), std::string::npos) << trace;
  EXPECT_TRUE(trace.ends_with("]}\n")) << trace;
}

}  // namespace
#else
TEST(Windows, ProcessesAndPipes) {
  GTEST_SKIP() << "only Windows has these; posix_test.cpp tests the same promises here";
}
#endif
