from scratch_repository import ScratchRepository

STAGES = ("stage1_basic", "stage2_nonblocking", "stage3_futures", "stage4_dynamic")
TUNED = "stage4_dynamic/tuned"


class Carry(ScratchRepository):
    def setUp(self):
        super().setUp()
        self.gates = [self.write(f"{stage}/tests/support/gate.hpp", "old") for stage in STAGES]

    def test_a_taught_file_may_differ(self):
        for stage in STAGES:
            self.write(f"{stage}/include/workerpool/pool.hpp", stage)
        self.write(f"{TUNED}/include/workerpool/pool.hpp", "stage4_dynamic")
        self.assertEqual(self.run_tool("carry.py", "--check").returncode, 0)

    def test_check_names_a_drifted_copy_and_leaves_it_alone(self):
        self.gates[3].write_text("drifted")
        run = self.run_tool("carry.py", "--check")
        self.assertEqual(run.returncode, 1)
        self.assertIn("stage4_dynamic/tests/support/gate.hpp differs", run.stdout)
        self.assertEqual(self.gates[3].read_text(), "drifted")

    def test_check_fails_on_a_missing_copy(self):
        self.gates[3].unlink()
        self.assertEqual(self.run_tool("carry.py", "--check").returncode, 1)

    def test_a_fix_travels_to_the_last_stage(self):
        self.gates[0].write_text("new")
        self.assertEqual(self.run_tool("carry.py").returncode, 0)
        self.assertEqual([gate.read_text() for gate in self.gates], ["new"] * 4)

    def test_the_tuned_step_gets_the_headers_and_no_support_code(self):
        self.write("stage1_basic/include/workerpool/detail/checks.hpp", "new")
        self.assertEqual(self.run_tool("carry.py").returncode, 0)
        tuned = self.root / TUNED
        self.assertEqual((tuned / "include/workerpool/detail/checks.hpp").read_text(), "new")
        self.assertFalse((tuned / "tests").exists())
