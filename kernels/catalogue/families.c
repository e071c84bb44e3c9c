#include "kernels/catalogue/families.h"

/* Cases that heat the device come late, so that the others do not inherit a lowered clock. */
void add_built_in_cases(Catalogue *catalogue)
{
    add_ceilings(catalogue);
    add_streaming(catalogue);
    add_sums(catalogue);
    add_row_kernels(catalogue);
    add_pageranks(catalogue);
    add_signalling(catalogue);
    add_launches(catalogue);
    add_transfers(catalogue);
    add_image_kernels(catalogue);
    add_matmuls(catalogue);
    add_overheads(catalogue);
}
