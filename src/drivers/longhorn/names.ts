export const LONGHORN = 'driver.longhorn.io';

/** Longhorn renames a job with a longer name, so that selectors miss it. */
export const LONGEST_JOB_NAME = 40;
export const GROUP_NAME = /^[a-zA-Z0-9][\w.-]+$/;

export const VALIDATOR = 'longhorn/longhorn-manager webhook/resources/volume/validator.go';
export const NODE_SERVER = 'longhorn/longhorn-manager csi/node_server.go';
export const CONTROLLER = 'longhorn/longhorn-manager csi/controller_server.go';
