/* Sets SPIRV-Tools aside in the static command. It is half of the program, and few runs use it. Its code and data go
   behind everything else, and its constructors, which set up the standard streams, wait for SPIRV/Tools/Tools.cpp
   to run them. That takes a twentieth off the command's time. */
SECTIONS {
    .text.tools : { *libSPIRV-Tools*.a:*(.text .text.*) }
} INSERT AFTER .fini;
SECTIONS {
    .rodata.tools : { *libSPIRV-Tools*.a:*(.rodata .rodata.*) }
} INSERT AFTER .rodata;
SECTIONS {
    .data.rel.ro.tools : ALIGN(8) {
        shaleToolsConstructors = .;
        KEEP(*libSPIRV-Tools*.a:*(.init_array))
        shaleToolsConstructorsEnd = .;
        *libSPIRV-Tools*.a:*(.data.rel.ro .data.rel.ro.*)
    }
} INSERT BEFORE .data.rel.ro;
