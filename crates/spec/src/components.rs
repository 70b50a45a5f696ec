//! Keeps track of the connected components of a graph while its edges are added.

pub struct Components {
    /// Each vertex points at another of its component. The one that points at itself is the component's leader.
    leaders: Vec<usize>,
}

impl Components {
    pub fn new(vertices: usize) -> Components {
        Components { leaders: (0..vertices).collect() }
    }

    /// Adds an edge, and says whether it has joined two different components.
    pub fn join(&mut self, [from, to]: [usize; 2]) -> bool {
        let (from, to) = (self.leader(from), self.leader(to));
        self.leaders[from] = to;
        from != to
    }

    fn leader(&mut self, mut vertex: usize) -> usize {
        while self.leaders[vertex] != vertex {
            self.leaders[vertex] = self.leaders[self.leaders[vertex]];
            vertex = self.leaders[vertex];
        }
        vertex
    }
}
