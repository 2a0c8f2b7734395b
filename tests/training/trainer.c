// The trainer, run as a maintainer would.
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "engine/base/strbuf.h"
#include "engine/games/gomoku/network/network.h"
#include "tests/support/shell.h"

TestSuite(training, .timeout = 300);

#define PLAY "selfplay --nodes 50 --games"

static double number_after(const char *text, const char *label) {
    cr_assert_not_null(text);
    const char *found = strstr(text, label);
    cr_assert_not_null(found, "no \"%s\" in:\n%s", label, text);
    return strtod(found + strlen(label), NULL);
}

// The Python that `.ci/run` installs, or else any.
#define TRAIN                                                                                      \
    "PATH=$SOURCE/build/python/bin:$PATH; train() { python3 -B $SOURCE/tools/train --samples "     \
    "$(command -v samples) \"$@\"; }; "

static void require_pytorch(void) {
    if (!getenv("CI") && shell_run(TRAIN "train --help").status != 0)
        cr_skip_test("the trainer needs Python 3.12 with PyTorch");
}

Test(training, the_trainer_learns_and_writes_a_network) {
    require_pytorch();
    ShellRun run = shell_run(TRAIN PLAY " 60 games && train --epochs 8 weights <games && "
                                        "echo bytes $(wc -c <weights)");
    const char *last = strstr(run.out, "epoch 8");
    cr_expect_lt(number_after(last, "policy"), number_after(run.out, "policy") - 0.5);
    cr_expect_lt(number_after(last, "value"), number_after(run.out, "value"));
    cr_expect_eq((size_t)number_after(last, "bytes"), sizeof(Network));
}

// `head` leaves after one line, and the trainer dies when it next writes.
Test(training, a_resumed_run_ends_with_the_same_weights) {
    require_pytorch();
    ShellRun run = shell_run(
        TRAIN PLAY " 15 games && train --epochs 5 whole <games >log && "
                   "train --epochs 5 --checkpoint saved parts <games 2>log | head -n 1 >log; "
                   "train --epochs 5 --checkpoint saved parts <games && cmp whole parts");
    cr_expect_eq(run.status, 0, "%s%s", run.out, run.err);
    EXPECT_TEXT(run.out, "epoch 5 ");
    EXPECT_NO_TEXT(run.out, "epoch 1 ");
}

#define SHIPPED "$SOURCE/engine/games/gomoku/network/weights.bin"

// The engine cuts its value to 1/200 of a logit, and its policy to 1/256. The rest is exact.
Test(training, the_engines_integers_are_the_trainers_floats) {
    require_pytorch();
    ShellRun run = shell_run(TRAIN PLAY " 40 games && train --compare " SHIPPED " <games");
    cr_expect_lt(number_after(run.out, "value"), 0.0051);
    cr_expect_lt(number_after(run.out, "policy"), 0.02);
    cr_expect_lt(number_after(run.out, "spread"), 0.0001);
    cr_expect_lt(number_after(run.out, "draw"), 0.0001);
    cr_expect_eq(number_after(run.out, "variance"), 0, "no input of the head is out of range");
    run = shell_run(TRAIN PLAY " 5 games && train --epochs 0 other <games && "
                               "train --compare other <games");
    cr_expect_gt(number_after(run.out, "value"), 0.1, "other weights are told apart");
}

Test(training, weights_survive_reading_and_writing) {
    require_pytorch();
    ShellRun run = shell_run(TRAIN PLAY " 2 games && train --from " SHIPPED
                                        " --rate 0 --epochs 1 again <games && cmp again " SHIPPED);
    cr_expect_eq(run.status, 0, "%s%s", run.out, run.err);
}

// For each model: the engine's weights give the engine's scores and survive reading and writing,
// and new weights learn.
Test(training, every_small_model_is_the_engines_and_learns) {
    static const struct {
        const char *name, *options, *weights;
        double rounding; // the most that the engine's integers may cost, in logits, discs or pieces
    } models[] = {
        {"tafl", "--rule brandubh --games 60", "sliding/networks/brandubh.bin", 0.08},
        {"ming_mang", "--max-plies 60 --games 30", "sliding/networks/ming_mang_8.bin", 0.08},
        {"senet", "--games 10", "senet/networks/kendall.bin", 0.001},
        {"othello", "--games 40", "othello/weights.inc", 0.011},
        {"ordo", "--games 20", "ordo/weights.inc", 0.001},
        {"seega", "--min-opening 24 --max-opening 24 --max-plies 25 --games 500",
         "sliding/seega/placement.inc", 0.001},
    };
    enum { MODELS = sizeof models / sizeof *models };
    require_pytorch();
    char text[2048];
    StrBuf script = strbuf_init(text, sizeof text);
    for (int i = 0; i < MODELS; i++)
        strbuf_addf(&script, "add %s %s %s; ", models[i].name, models[i].weights,
                    models[i].options);
    ShellRun run = shell_run(
        TRAIN
        "add() { game=$1; cp $SOURCE/engine/games/$2 $1.shipped; shift 2;"
        "  selfplay --nodes 1 --game $game \"$@\" $game; echo $game --compare $game.shipped;"
        "  echo $game --epochs 20 fresh; echo $game --from $game.shipped --epochs 0 $game.again;"
        "} >>runs; %s xargs -d '\\n' python3 -B $SOURCE/tests/training/train_many.py <runs &&"
        "for file in *.again; do cmp $file ${file%%.*}.shipped || exit; done",
        text);
    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
    for (int i = 0; i < MODELS; i++) {
        const char *name = models[i].name, *told = strstr(run.out, name);
        cr_expect_lt(number_after(told, "differences: value"), models[i].rounding, "%s", name);
        cr_expect_lt(number_after(strstr(told, "epoch 20 "), "value"),
                     0.9 * number_after(strstr(told, "epoch 1 "), "value"), "%s", name);
    }
}

Test(training, weights_of_another_model_are_refused) {
    require_pytorch();
    ShellRun run = shell_run(TRAIN "echo othello standard 8 | train --from " SHIPPED " weights");
    cr_expect_eq(run.status, 1);
    EXPECT_TEXT(run.err, "is not the weights of this model");
}

Test(training, a_damaged_checkpoint_is_refused_and_kept) {
    require_pytorch();
    ShellRun run = shell_run(TRAIN "echo junk >saved; echo othello standard 8 |"
                                   "  train --checkpoint saved weights || cat saved");
    EXPECT_TEXT(run.err, "train: saved is not a checkpoint of this model");
    cr_expect_str_eq(run.out, "junk\n");
}

Test(training, gos_network_is_the_engines_and_learns_from_labels) {
    require_pytorch();
    ShellRun run = shell_run(
        TRAIN
        "cp $SOURCE/engine/games/go/network/weights.bin shipped;"
        "yes ';B[pd];W[dp];B[pq];W[dc];B[fq];W[cn];B[jp];W[po]' | head -n 25 |"
        "  python3 -B $SOURCE/tools/label.py \"python3 $SOURCE/tests/training/teacher.py\" >all &&"
        "{ head -n 8 all; tail -n 40 all; } >games &&"
        "python3 -B $SOURCE/tests/training/train_many.py 'all --compare shipped'"
        "  'games --epochs 8 --rate 0.05 fresh' && echo bytes $(wc -c <fresh) of $(wc -c "
        "<shipped)");
    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
    cr_expect_lt(number_after(run.out, "policy"), 0.2);
    cr_expect_lt(number_after(run.out, "ownership"), 0.03);
    cr_expect_lt(number_after(run.out, "win"), 0.05);
    cr_expect_lt(number_after(run.out, "lead"), 2, "the sum of 361 like errors on an open board");
    cr_expect_lt(number_after(strstr(run.out, "epoch 8 "), "policy"),
                 0.9 * number_after(strstr(run.out, "epoch 1 "), "policy"));
    cr_expect_eq(number_after(run.out, "bytes"), number_after(run.out, " of "));
}

Test(training, a_position_of_go_without_a_whole_label_is_refused) {
    static const char *const labels[] = {"", "| 7 0.5", "| 7 0.5 nan 0000000000 80808080",
                                         "| 7 0.5 1 00000000 80808080",
                                         "| 7 0.5 1 0000000000 8080808g"};
    for (size_t i = 0; i < sizeof labels / sizeof *labels; i++) {
        ShellRun run = shell_run("echo 'go area 2 A1 %s' | samples | wc -c", labels[i]);
        EXPECT_TEXT(run.err, "needs a label");
    }
    cr_expect_eq(
        shell_run("echo 'go area 2 A1 | 7 0.5 1 0000000000 80808080' | samples >out").status, 0);
}

Test(training, a_position_of_go_that_only_the_teachers_rule_allows_is_left_out) {
    ShellRun run = shell_run(
        "line() { echo go area 2 $1 '| 7 0.5 1 0000000000 80808080'; };"
        "line A1 | samples | wc -c; { line 'A1 pass B2 A2'; line A1; } | samples | wc -c");
    cr_expect_gt(number_after(run.out, ""), 0, "%s", run.err);
    cr_expect_eq(number_after(run.out, "\n"), number_after(run.out, ""));
}
