/* Sets SPIRV-Tools aside in the static command, with the streams, locales and tables that it draws in, and all code that
   the C++ compiler took for cold. That is over half of the program, and few runs use it. It goes behind everything else,
   and SPIRV-Tools' constructors, which set up the standard streams, wait for SPIRV/Tools/Tools.cpp to run them. That
   takes 5 to 8% off the command's time. A pattern that matches nothing only loses some of that. */
SECTIONS {
    .text.tools : {
        *libSPIRV-Tools*.a:*(.text .text.*)
        *libstdc++.a:*locale*(.text .text._Z*)
        *libstdc++.a:*stream*(.text .text._Z*)
        *libstdc++.a:*facets*(.text .text._Z*)
        *(.text.unlikely .text.unlikely.*)
    }
} INSERT AFTER .fini;
SECTIONS {
    .rodata.tools : { *libSPIRV-Tools*.a:*(.rodata .rodata.*) *libstdc++.a:*(.rodata._Z*) *libm[.-]*:*(.rodata) }
} INSERT AFTER .rodata;
SECTIONS {
    .data.rel.ro.tools : ALIGN(8) {
        shaleToolsConstructors = .;
        KEEP(*libSPIRV-Tools*.a:*(.init_array))
        shaleToolsConstructorsEnd = .;
        *libSPIRV-Tools*.a:*(.data.rel.ro .data.rel.ro.*)
    }
} INSERT BEFORE .data.rel.ro;
