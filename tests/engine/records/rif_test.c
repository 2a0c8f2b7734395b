#include "tests/engine/records/expect.h"

#include <criterion/criterion.h>

TestSuite(record_rif, .timeout = 60);

Test(record_rif, reads_the_first_game_as_renju) {
    static const char database[] =
        "<?xml version=\"1.0\"?>\n<!-- <move>a1</move> -->\n<database><rules><rule id=\"1\">"
        "<info><![CDATA[<move>a2</move> (;B[aa])]]></info></rule></rules><games>\n"
        "<game id=\"1\" alt=\"i8\"><move>\nh8 h9\nh7 </move><info/></game>\n"
        "<game id=\"2\"><move/></game></games></database>";
    expect_game(database, "15 renju: h8 h9 h7");
    expect_note(database, "the first of the file's 2 games");
    expect_game("<GAME><MOVE><![CDATA[H8]]></MOVE></GAME>", "15 renju: h8");
    expect_game("<game><move /></game><game><move>h8</move></game>", "15 renju");
}

Test(record_rif, faults) {
    expect_fault("<game><move>h8 h9 h1", FAULT_UNREADABLE, "never closed");
    expect_fault("<html><body>404</body></html>", FAULT_UNREADABLE, "no <move> element");
    expect_fault("<game><move>h8 p9</move></game>", FAULT_MOVE, "move 2 (p9)");
}
