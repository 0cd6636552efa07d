// A part's number is the address of its shift.
void vertex(inout Surface s) {
  s.position += stored(int(partValue)).xyz;
}
