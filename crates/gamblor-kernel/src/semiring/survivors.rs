//! The survivor paths of a stream: the best path into each cell of the latest step.
//!
//! They form a tree. Its root is the last step that all of them share, and a node lives as long as it has a descendant on
//! the latest step. Each node is made once and freed once, so the work does not grow with the depth of the tree.

/// The number of a node.
pub(super) type NodeId = u32;

const NO_NODE: NodeId = NodeId::MAX;

#[derive(Clone, Copy)]
struct Node {
    cell: u32,
    total: f64,
    parent: NodeId,
    children: u32,
    /// The exclusive or of the children's numbers, which names the child when there is only one.
    only_child: NodeId,
}

pub(super) struct Survivors {
    nodes: Vec<Node>,
    free: Vec<NodeId>,
    root: NodeId,
    /// The nodes of the latest step.
    leaves: Vec<NodeId>,
    /// The node of each cell that is a leaf. The other entries mean nothing.
    leaf_of_cell: Vec<NodeId>,
    /// How many steps lie after the root's.
    depth: usize,
}

impl Survivors {
    /// A tree of one node, in cell 0, which stands for the time before the first step.
    pub(super) fn new(cells: usize) -> Self {
        let mut tree = Self {
            nodes: Vec::new(),
            free: Vec::new(),
            root: NO_NODE,
            leaves: Vec::new(),
            leaf_of_cell: vec![NO_NODE; cells],
            depth: 0,
        };
        tree.restart_from(0, 0.0);
        tree
    }

    /// Makes it a tree of one node.
    pub(super) fn restart_from(&mut self, cell: usize, total: f64) {
        self.nodes.clear();
        self.free.clear();
        self.root = self.add(cell, total);
        self.leaves.clear();
        self.leaves.push(self.root);
        self.leaf_of_cell[cell] = self.root;
        self.depth = 0;
    }

    /// How many steps are undecided.
    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    pub(super) fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node>()
    }

    pub(super) fn leaf(&self, cell: usize) -> NodeId {
        self.leaf_of_cell[cell]
    }

    /// A new node, which is not yet in the tree.
    pub(super) fn add(&mut self, cell: usize, total: f64) -> NodeId {
        let node = Node { cell: cell as u32, total, parent: NO_NODE, children: 0, only_child: 0 };
        if let Some(id) = self.free.pop() {
            self.nodes[id as usize] = node;
            return id;
        }
        self.nodes.push(node);
        (self.nodes.len() - 1) as NodeId
    }

    pub(super) fn link(&mut self, child: NodeId, parent: NodeId) {
        self.nodes[child as usize].parent = parent;
        let parent = &mut self.nodes[parent as usize];
        parent.children += 1;
        parent.only_child ^= child;
    }

    /// The cells and their totals, from a leaf up to the root, which is left out.
    pub(super) fn ancestry(&self, cell: usize) -> impl Iterator<Item = (usize, f64)> {
        let leaf = self.nodes.get(self.leaf(cell) as usize);
        let nodes = std::iter::successors(leaf, |node| self.nodes.get(node.parent as usize));
        nodes.take(self.depth).map(|node| (node.cell as usize, node.total))
    }

    /// Makes some new nodes the leaves, and frees all that does not lead to them. They lie `steps` after the old leaves.
    /// If they hang from a `new_root` rather than from the old leaves, they lie `steps` after that.
    pub(super) fn grow(&mut self, leaves: impl Iterator<Item = NodeId>, steps: usize, new_root: Option<NodeId>) {
        while let Some(leaf) = self.leaves.pop() {
            self.free_if_childless(leaf);
        }
        self.leaves.extend(leaves);
        for &leaf in &self.leaves {
            self.leaf_of_cell[self.nodes[leaf as usize].cell as usize] = leaf;
        }
        self.depth = steps + if new_root.is_some() { 0 } else { self.depth };
        self.root = new_root.unwrap_or(self.root);
    }

    fn free_if_childless(&mut self, mut id: NodeId) {
        while id != NO_NODE && self.nodes[id as usize].children == 0 {
            self.free.push(id);
            let parent = self.nodes[id as usize].parent;
            if let Some(parent) = self.nodes.get_mut(parent as usize) {
                parent.children -= 1;
                parent.only_child ^= id;
            }
            id = parent;
        }
    }

    /// If all paths share the step after the root's, that becomes the root, and its cell is returned.
    pub(super) fn pop_shared_step(&mut self) -> Option<usize> {
        let root = self.nodes[self.root as usize];
        if root.children != 1 {
            return None;
        }
        self.free.push(self.root);
        self.root = root.only_child;
        self.nodes[self.root as usize].parent = NO_NODE;
        self.depth -= 1;
        Some(self.nodes[self.root as usize].cell as usize)
    }
}
