CREATE TABLE IF NOT EXISTS `reldens_admin_processes` (
    `name` VARCHAR(190) NOT NULL PRIMARY KEY,
    `protocol` INT NOT NULL,
    `plugin` VARCHAR(40) NOT NULL,
    `started_at` DATETIME(3) NOT NULL,
    `seen_at` DATETIME(3) NOT NULL,
    `report` MEDIUMTEXT NOT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

CREATE TABLE IF NOT EXISTS `reldens_admin_assets` (
    `process` VARCHAR(190) NOT NULL,
    `path` VARCHAR(500) NOT NULL,
    `digest` CHAR(64) NOT NULL,
    PRIMARY KEY (`process`, `path`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin ROW_FORMAT=DYNAMIC;

CREATE TABLE IF NOT EXISTS `reldens_admin_commands` (
    `id` INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    `protocol` INT NOT NULL,
    `verb` VARCHAR(40) NOT NULL,
    `arguments` MEDIUMTEXT NOT NULL,
    `created_at` DATETIME(3) NOT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

CREATE TABLE IF NOT EXISTS `reldens_admin_chunks` (
    `digest` CHAR(64) NOT NULL,
    `position` INT NOT NULL,
    `data` MEDIUMTEXT NOT NULL,
    PRIMARY KEY (`digest`, `position`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

CREATE TABLE IF NOT EXISTS `reldens_admin_results` (
    `command_id` INT UNSIGNED NOT NULL,
    `process` VARCHAR(190) NOT NULL,
    `state` VARCHAR(20) NOT NULL,
    `detail` TEXT NOT NULL,
    PRIMARY KEY (`command_id`, `process`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
