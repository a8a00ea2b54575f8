engine: {cells: true}
