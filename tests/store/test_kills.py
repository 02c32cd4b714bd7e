from benchmarks.kills import kill_often


def test_no_acknowledged_action_is_lost_to_a_kill(tmp_path):
    total = kill_often(6, tmp_path)
    assert (total["lost"], total["wrong"]) == (0, 0)
