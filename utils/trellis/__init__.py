"""The code behind the scripts in utils/ and the run tests."""
