// Linked into the programs that allocate most. It takes a quarter off the time of a town's roads.
#include <mimalloc-new-delete.h>
