//! The traceback of the joint search: a tree of the loads' choices, in which each segment points to its own history.

/// An index into the traceback.
pub type Link = u32;

/// The history of a plan that has taken no step.
pub const START: Link = Link::MAX;

#[derive(Clone, Copy)]
struct Node {
    before: Link,
    /// The arcs that the loads took, as the digits of one number.
    arcs: u64,
}

/// A node always comes after the one that it points to.
#[derive(Default)]
pub struct Traceback {
    nodes: Vec<Node>,
    /// How many nodes were left by the last pruning.
    kept: usize,
}

impl Traceback {
    pub fn extend(&mut self, before: Link, arcs: u64) -> Link {
        self.nodes.push(Node { before, arcs });
        (self.nodes.len() - 1) as Link
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..])
    }

    /// The arcs of each step, from the last step to the first.
    pub fn history(&self, last: Link) -> impl Iterator<Item = u64> {
        let node = |link: Link| self.nodes.get(link as usize);
        std::iter::successors(node(last), move |later| node(later.before)).map(|node| node.arcs)
    }

    /// Once the traceback has grown enough to pay for it, drops every node that `live` does not lead to, and renumbers.
    pub fn prune<'a>(&mut self, live: impl Iterator<Item = &'a mut Link>) {
        let least_growth = if cfg!(test) { 10 } else { 1 << 16 };
        if self.nodes.len() < 3 * self.kept + least_growth {
            return;
        }
        let live: Vec<&mut Link> = live.collect();
        let mut is_needed = vec![false; self.nodes.len()];
        for link in &live {
            let mut link = **link;
            while link != START && !std::mem::replace(&mut is_needed[link as usize], true) {
                link = self.nodes[link as usize].before;
            }
        }
        let mut new_links = vec![START; self.nodes.len()];
        self.kept = 0;
        for index in (0..is_needed.len()).filter(|&index| is_needed[index]) {
            let Node { before, arcs } = self.nodes[index];
            self.nodes[self.kept] = Node { before: new_links.get(before as usize).copied().unwrap_or(START), arcs };
            new_links[index] = self.kept as Link;
            self.kept += 1;
        }
        self.nodes.truncate(self.kept);
        for link in live {
            *link = new_links[*link as usize];
        }
    }
}
