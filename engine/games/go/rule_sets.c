#include "engine/games/go/rule_sets.h"

#include <stdio.h>

const GoRuleSet GO_RULE_SETS[] = {
    [GO_RULE_AREA] = {"chinese", "Chinese", "chin,cn,zh,area,中国,中國,", GO_RULE_AREA,
                      GO_KO_POSITIONAL, GO_COMPENSATE_ALL, .removes_dead = true},
    [GO_RULE_TERRITORY] = {"japanese", "Japanese", "jap,jp,kor,kr,territory,日,韩,韓,한국,",
                           GO_RULE_TERRITORY, GO_KO_SIMPLE, .removes_dead = true},
    [GO_RULE_TROMP_TAYLOR] = {"tromp_taylor", "Tromp-Taylor", "tromp,tt,", GO_RULE_TROMP_TAYLOR,
                              GO_KO_POSITIONAL, .allows_suicide = true},
    [GO_RULE_STOICAL] = {"stoical", "Stoical", "stoical,", GO_RULE_STOICAL, GO_KO_STOICAL,
                         GO_COMPENSATE_NONE, .removes_dead = false},
    {"aga", "AGA", "aga,bga,american,british,french,", GO_RULE_AREA, GO_KO_SITUATIONAL,
     GO_COMPENSATE_ALL_BUT_ONE, .removes_dead = true},
    {"new_zealand", "NZ", "nz,new,", GO_RULE_AREA, GO_KO_SITUATIONAL, GO_COMPENSATE_NONE,
     .allows_suicide = true, .removes_dead = true},
    {"ing", "GOE", "goe,ing,应,應,", GO_RULE_AREA, GO_KO_SITUATIONAL, GO_COMPENSATE_ALL,
     .allows_suicide = true, .removes_dead = true},
    {0},
};

static bool starts_with_alias(Span text, const char *aliases) {
    for (const char *end; (end = strchr(aliases, ',')); aliases = end + 1) {
        char alias[16];
        (void)snprintf(alias, sizeof alias, "%.*s", (int)(end - aliases), aliases);
        if (span_take(&text, alias))
            return true;
    }
    return false;
}

// A rule set's name may also stand after other words, as in "Simplified Ing".
const GoRuleSet *go_rule_set_of_sgf(Span text) {
    while (!span_is_empty(text)) {
        for (const GoRuleSet *set = GO_RULE_SETS; set->name; set++)
            if (starts_with_alias(text, set->aliases))
                return set;
        text = span_find(text, " ");
        span_skip_spaces(&text);
    }
    return NULL;
}

int go_handicap_points(const GoTerms *terms) {
    GoCompensation compensation = terms->rules->compensation;
    if (terms->handicap == 0 || compensation == GO_COMPENSATE_NONE)
        return 0;
    return terms->handicap - (compensation == GO_COMPENSATE_ALL_BUT_ONE);
}
