{roads: {}},
