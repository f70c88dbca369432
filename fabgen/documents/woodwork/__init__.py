"""The papers that go to the saw and the drill press."""
