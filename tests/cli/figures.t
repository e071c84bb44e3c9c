# requires: python3
$ python3 "$SOURCE_DIR/tests/reference/explain.py"
111 figures agree
