// The memory of a Monte Carlo tree. A node's children lie side by side, after a header.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The figures are means over the visits. `value` is for the side that makes `move`, from 0 to 1,
// and the other two are the first mover's.
typedef struct {
    uint32_t children; // the first; 0 in a leaf. In a header: the parent
    uint32_t visits;
    float prior, value, win_rate, margin;
    uint16_t move, child_count;
    uint16_t pending; // visits that other threads have begun
    bool ends_game;
} MctsNode;

typedef struct {
    MctsNode *all; // the root is the first
    uint32_t count, capacity;
} MctsNodes;

// Only the root. The memory need not be cleared.
MctsNodes mcts_nodes_in(void *memory, size_t bytes);

static inline bool mcts_nodes_have_room(const MctsNodes *nodes, int children) {
    return nodes->capacity - nodes->count > (uint32_t)children;
}

// Returns the first of the children, for the caller to fill.
MctsNode *mcts_nodes_add(MctsNodes *nodes, MctsNode *parent, int children);

// Makes a leaf of every node below the root that has fewer visits, and closes the gaps. The root's
// children stay where they are.
void mcts_nodes_prune(MctsNodes *nodes, uint32_t least_visits);

// The child with the most visits, of a node that is not a leaf.
const MctsNode *mcts_nodes_most_visited(const MctsNodes *nodes, const MctsNode *parent);

// NULL if there is none.
MctsNode *mcts_nodes_child(const MctsNodes *nodes, const MctsNode *parent, uint16_t move);
