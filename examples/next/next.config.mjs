// Quarry needs no setting here. This one only makes the build a folder of static files.
export default { output: 'export' };
