#include "engine/records/rule_name.h"

// The first entry that a name holds decides.
static const struct {
    const char *word;
    Rule rule;
} rule_words[] = {
    {"无禁", RULE_FREESTYLE},
    {"無禁", RULE_FREESTYLE},
    {"\xCE\xDE\xBD\xFB", RULE_FREESTYLE}, // 无禁 in GBK
    {"renju", RULE_RENJU},
    {"rif", RULE_RENJU},
    {"soosyrv", RULE_RENJU},
    {"soosõrv", RULE_RENJU},
    {"yamaguchi", RULE_RENJU},
    {"taraguchi", RULE_RENJU},
    {"tarannikov", RULE_RENJU},
    {"sakata", RULE_RENJU},
    {"jonsson", RULE_RENJU},
    {"连珠", RULE_RENJU},
    {"連珠", RULE_RENJU},
    {"有禁", RULE_RENJU},
    {"\xC1\xAC\xD6\xE9", RULE_RENJU}, // 连珠 in GBK
    {"\xD3\xD0\xBD\xFB", RULE_RENJU}, // 有禁 in GBK
    {"free", RULE_FREESTYLE},
    {"standard", RULE_STANDARD},
    {"标准", RULE_STANDARD},
};

bool rule_name_read(Span name, Rule *rule) {
    for (size_t i = 0; i < sizeof rule_words / sizeof *rule_words; i++)
        if (!span_is_empty(span_find(name, rule_words[i].word))) {
            *rule = rule_words[i].rule;
            return true;
        }
    return false;
}
