#include "engine/search/mcts/nodes.h"

#include <string.h>

static const uint32_t NO_PARENT = UINT32_MAX;

MctsNodes mcts_nodes_in(void *memory, size_t bytes) {
    size_t capacity = bytes / sizeof(MctsNode);
    MctsNodes nodes = {memory, 1, capacity < NO_PARENT ? (uint32_t)capacity : NO_PARENT};
    nodes.all[0] = (MctsNode){0};
    return nodes;
}

MctsNode *mcts_nodes_add(MctsNodes *nodes, MctsNode *parent, int children) {
    nodes->all[nodes->count++] =
        (MctsNode){.children = (uint32_t)(parent - nodes->all), .child_count = (uint16_t)children};
    parent->children = nodes->count;
    parent->child_count = (uint16_t)children;
    nodes->count += (uint32_t)children;
    return &nodes->all[parent->children];
}

// Parents lie before their children, so one pass can slide every family down, and tell the later
// ones what has become of their parents.
void mcts_nodes_prune(MctsNodes *nodes, uint32_t least_visits) {
    MctsNode *all = nodes->all;
    uint32_t to = 1;
    for (uint32_t from = 1, length; from < nodes->count; from += length) {
        uint32_t parent = all[from].children;
        length = all[from].child_count + 1U;
        bool is_kept = parent == 0 || (parent != NO_PARENT && all[parent].visits >= least_visits);
        for (uint32_t i = 1; i < length; i++)
            if (all[from + i].children)
                all[all[from + i].children - 1].children = is_kept ? to + i : NO_PARENT;
        if (parent != NO_PARENT)
            all[parent].children = is_kept ? to + 1 : 0;
        if (is_kept) {
            memmove(&all[to], &all[from], length * sizeof *all);
            to += length;
        }
    }
    nodes->count = to;
}

const MctsNode *mcts_nodes_most_visited(const MctsNodes *nodes, const MctsNode *parent) {
    const MctsNode *children = &nodes->all[parent->children], *best = children;
    for (int i = 1; i < parent->child_count; i++)
        if (children[i].visits > best->visits)
            best = &children[i];
    return best;
}

MctsNode *mcts_nodes_child(const MctsNodes *nodes, const MctsNode *parent, uint16_t move) {
    for (uint32_t i = 0; parent->children && i < parent->child_count; i++)
        if (nodes->all[parent->children + i].move == move)
            return &nodes->all[parent->children + i];
    return NULL;
}
